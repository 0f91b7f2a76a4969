#> N39: the sixth entry's time stops at 24,000, and nothing decays while the player is away
#> N40: the list survives death, logout and a restart; sleep-like jumps of the clock and spectating add no time
# @dummy
# @timeout 1000
function twine:stage/set {stage:6}
time of overworld add 100000
gamemode spectator
await delay 100t
assert score @s twine.stage.6.time matches 0
function twine:test/stage_at {x:0,z:0,effective:6}
gamemode survival
scoreboard players set @s twine.stage.6.time 23950
await delay 200t
assert score @s twine.stage.6.time matches 24000
tp @s 5000 64 0
await delay 200t
kill @s
dummy @s respawn
sim @s rejoin
sim restart
await delay 2t
function twine:test/entry {n:6,x:0,z:0,time:24000}
function twine:test/stage_at {x:0,z:0,effective:6}
