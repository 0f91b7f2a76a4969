#> L60, L70, L71, L72, L131: the challenge doubles coins, and failing it costs 30
# @dummy
# @timeout 200
dummy Low spawn
dummy Poor spawn
dummy Rich spawn
dummy Late spawn
dummy Plain spawn
execute as @a run function twine:lava/join
await entity @s[tag=twine.lava.in]
scoreboard players set Poor twine.lava.coins 12
scoreboard players set Rich twine.lava.coins 50
trigger twine.lava_ironman
execute as Low run trigger twine.lava_ironwoman
execute as Poor run trigger twine.lava_ironman
execute as Rich run trigger twine.lava_ironman
await delay 1t
assert chat "Dummy\\d+ takes the Iron Man challenge" Late
assert chat "Low takes the Iron Woman challenge" Late

function twine:test/lava/room {from:"20 33 5",by:"~ ~1 ~",wall:"~2 ~3 ~2",block:"bedrock"}
function twine:test/lava/pour {flood:"ahl",at:"20 33 5"}
execute as Poor run function twine:test/lava/go {to:"20 33 5"}
execute as Rich run function twine:test/lava/go {to:"20 33 5"}
await delay 1t
assert score Poor twine.lava.coins matches 0
assert score Rich twine.lava.coins matches 20
assert chat "Poor has failed the iron challenge, and pays 12 coins" Late
execute as Poor run trigger twine.lava_ironwoman
await delay 1t
assert chat "once a round" Poor
scoreboard players set Rich twine.lava.safe 0
execute as Rich run function twine:test/lava/go {to:"20 33 5"}
await delay 1t
assert entity @a[name=Rich,scores={twine.lava.lives=1,twine.lava.coins=20}]
function twine:lava/end_phase
execute as Late run trigger twine.lava_ironman
await delay 1t
assert chat "before the flood" Late

function twine:test/lava/room {from:"30 32 5",by:"~ ~2 ~",wall:"~2 ~4 ~2",block:"stone"}
execute as @a run function twine:test/lava/go {to:"30 33 5"}
execute as Low run function twine:test/lava/go {to:"30 32 5"}
execute as Plain run function twine:test/lava/go {to:"30 32.9 5"}
function twine:lava/end_phase
await score #scoring twine+lava matches 0
assert score @s twine.lava.coins matches 60
assert score Low twine.lava.coins matches 50
assert score Poor twine.lava.coins matches 30
assert score Late twine.lava.coins matches 30
assert score Plain twine.lava.coins matches 25
