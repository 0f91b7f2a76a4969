#> N50, N52: in a safe zone golems leave the player alone and creepers the blocks, until the zone is removed
# @dummy
# @timeout 400
# @ground
function twine:settings
sim @s press "Make a safe zone here" {radius:8}
await chat "reaches 8 blocks"
function twine:stage/set {stage:4}
setblock 7 64 0 oak_planks
summon creeper 12.5 64 0.5
summon iron_golem 0 64 12
await delay 100t
function twine:test/is_calm {mob:"creeper"}
function twine:test/is_calm {mob:"iron_golem"}
sim @s press "Remove the safe zones here"
await delay 82t
function twine:test/goes_for {mob:"creeper",test:"x=7,y=64,z=0,dx=0"}
function twine:test/goes_for {mob:"iron_golem",test:"type=player"}
