#> N49, N50: from stage 4 a village's golem is angry at a survival player within 16 blocks; a built one is not
#> N43: a higher stage has the lower ones' effects
# @dummy
# @timeout 600
# @ground
summon iron_golem 10 64 0 {Tags:["village"]}
summon iron_golem 10 64 2 {Tags:["built"],PlayerCreated:1b}
summon iron_golem 18 64 0 {Tags:["far"]}
function twine:stage/set {stage:3}
await delay 100t
function twine:test/is_calm {mob:"iron_golem"}
function twine:stage/set {stage:6}
gamemode creative
await delay 100t
function twine:test/is_calm {mob:"iron_golem"}
gamemode adventure
await delay 100t
function twine:test/goes_for {mob:"iron_golem,tag=village",test:"type=player"}
function twine:test/is_calm {mob:"iron_golem,tag=!village"}
execute store result score #golems twine.var if entity @e[type=iron_golem]
assert score #golems twine.var matches 3
