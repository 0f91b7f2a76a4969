#> L31, L52, L111: the flood and a player's water are real fluids, which a block's update sets flowing; each ends up as it was
# @dummy
# @timeout 600
function twine:lava/join
await entity @s[tag=twine.lava.in]
function twine:lava/mood/calm
function twine:test/lava/room {from:"4 36 8",by:"~3 ~ ~",wall:"~5 ~2 ~2",block:"bedrock"}
function twine:test/lava/fill {from:"7 36 8",by:"~ ~ ~",block:"water"}
function twine:test/lava/pour {flood:"ahw",at:"7 36 8"}
function twine:test/lava/fill {from:"6 36 8",by:"~ ~ ~",block:"bedrock"}
function twine:test/lava/pour {flood:"ahl",at:"5 36 8"}
await delay 40t
function twine:test/lava/pour {flood:"ahl",at:"6 36 8"}
# An update from above tells the water alone, which then runs into the lava.
execute in twine:lava run setblock 7 37 8 stone
execute in twine:lava run await not block 6 36 8 lava
await delay 20t
function twine:test/lava/count {from:"4 36 8",by:"~2 ~ ~",block:"lava[level=0]"}
assert score #n t matches 3
function twine:test/lava/is {at:"7 36 8",block:"water[level=0]"}
await delay 1t
function twine:test/lava/is {at:"6 36 8",block:"lava[level=0]"}
await delay 2t
function twine:test/lava/is {at:"6 36 8",block:"lava[level=0]"}
await delay 1t
function twine:test/lava/is {at:"6 36 8",block:"lava[level=0]"}
