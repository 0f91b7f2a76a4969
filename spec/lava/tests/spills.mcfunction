#> L31, L52, L111: real lava and water that begin to flow change nothing, and are swept away
# @dummy
# @timeout 900
function twine:lava/join
await entity @s[tag=twine.lava.in]
function twine:lava/mood/wild
function twine:test/lava/room {from:"4 36 8",by:"~6 ~ ~",wall:"~8 ~2 ~2",block:"bedrock"}
function twine:test/lava/room {from:"30 56 8",by:"~6 ~ ~",wall:"~8 ~2 ~2",block:"bedrock"}
function twine:test/lava/room {from:"30 60 8",by:"~6 ~ ~",wall:"~8 ~2 ~2",block:"bedrock"}
function twine:test/lava/pour {flood:"ahl",at:"4 36 8"}
function twine:test/lava/pour {flood:"ahl",at:"30 56 8"}
function twine:test/lava/pour {flood:"ahw",at:"30 60 8"}
# Ahead of each front, near the player and far from them; and around the player.
execute in twine:lava run fill 5 36 8 7 36 8 lava[level=2]
execute in twine:lava run fill 31 56 8 33 56 8 lava[level=4]
execute in twine:lava run fill 31 60 8 33 60 8 water[level=1]
execute in twine:lava run fill 8 33 8 8 34 8 lava[level=8]
execute in twine:lava run setblock 9 33 8 lava
execute in twine:lava run setblock 10 33 8 fire
execute in twine:lava run setblock 45 33 45 lava
await delay 30t
assert score @s twine.lava.lives matches 3
function twine:test/lava/count {from:"8 33 8",by:"~2 ~1 ~",block:"structure_void"}
assert score #n t matches 4
function twine:test/lava/count {from:"30 60 8",by:"~6 ~ ~",block:"water[level=0]"}
assert score #n t matches 7
await delay 20t
function twine:test/lava/count {from:"4 36 8",by:"~6 ~ ~",block:"lava[level=0]"}
assert score #n t matches 3
function twine:test/lava/count {from:"30 56 8",by:"~6 ~ ~",block:"lava[level=0]"}
assert score #n t matches 3

# Where real lava meets real water, the game makes stone of one of them.
function twine:test/lava/place {slot:5,at:"6 33 6"}
execute in twine:lava run setblock 6 33 6 stone
execute in twine:lava run setblock 7 33 6 water[level=1]
execute in twine:lava run setblock 4 36 8 obsidian
await delay 5t
function twine:test/lava/is {at:"6 33 6",block:"water[level=0]"}
function twine:test/lava/is {at:"7 33 6",block:"structure_void"}
function twine:test/lava/is {at:"4 36 8",block:"lava[level=0]"}

# Lava flows into a hole before the game has seen it dug. The flood still wakes, and takes its time.
await delay 145t
function twine:test/lava/fill {from:"3 36 8",by:"~ ~ ~",block:"stone"}
function twine:test/lava/fill {from:"2 35 7",by:"~ ~2 ~2",block:"bedrock"}
dummy @s mine 3 36 8
execute in twine:lava run setblock 3 36 8 lava[level=2]
await delay 24t
function twine:test/lava/is {at:"3 36 8",block:"light"}
await delay 1t
function twine:test/lava/is {at:"3 36 8",block:"lava[level=0]"}
function twine:test/lava/is {at:"45 33 45",block:"structure_void"}

# Sand that falls stays where it lands, unless that is in the flood.
execute in twine:lava run setblock 9 33 5 sand
execute in twine:lava run setblock 5 36 8 sand
await delay 5t
function twine:test/lava/is {at:"9 33 5",block:"sand"}
function twine:test/lava/is {at:"5 36 8",block:"lava[level=0]"}
