#> L31, L38, L46, L47, L48, L50: a sleeping cell wakes when its neighbour goes, and what a real contact does
# @dummy
# @timeout 900
function twine:lava/join
await entity @s[tag=twine.lava.in]
function twine:lava/mood/calm
function twine:test/lava/fill {from:"8 36 4",by:"~6 ~4 ~6",block:"iron_block"}
function twine:test/lava/fill {from:"10 38 7",by:"~ ~ ~",block:"stone"}
function twine:test/lava/fill {from:"12 38 7",by:"~ ~ ~",block:"sand"}
function twine:test/lava/fill {from:"11 37 7",by:"~ ~ ~",block:"water"}
function twine:test/lava/fill {from:"11 38 6",by:"~ ~ ~",block:"oak_planks"}
function twine:test/lava/pour {flood:"lta",at:"11 38 7"}
await delay 100t
function twine:test/lava/is {at:"12 38 7",block:"glass"}
function twine:test/lava/is {at:"11 37 7",block:"obsidian"}
function twine:test/lava/is {at:"11 38 6",block:"oak_planks"}
execute in twine:lava run assert not entity @e[type=marker,x=0]

# It starts again at age 0, as the kind that it was. Furious, it burns the planks at once and wakes again.
function twine:lava/mood/furious
function twine:test/lava/fill {from:"11 37 7",by:"~ ~ ~",block:"iron_block"}
function twine:test/lava/fill {from:"12 38 7",by:"~ ~ ~",block:"iron_block"}
dummy @s mine 10 38 7
await delay 39t
function twine:test/lava/is {at:"10 38 7",block:"light"}
await delay 1t
function twine:test/lava/is {at:"10 38 7",block:"lava"}
function twine:test/lava/is {at:"11 38 6",block:"light"}
await delay 40t
function twine:test/lava/is {at:"11 38 6",block:"lava"}

# L46: a destroyed block smoulders for 90 ticks, and its going wakes the lava.
await delay 40t
function twine:lava/mood/wild
function twine:test/lava/fill {from:"11 38 8",by:"~ ~ ~",block:"stone"}
execute in twine:lava positioned 11.5 38.5 8.5 run function twine:test/lava/ten_contacts
await delay 89t
function twine:test/lava/is {at:"11 38 8",block:"magma_block"}
await delay 1t
function twine:test/lava/is {at:"11 38 8",block:"light"}
await delay 40t
function twine:test/lava/is {at:"11 38 8",block:"lava"}

# L38: hot water harms nothing, even in a wild round, and is deadly.
function twine:test/lava/room {from:"30 40 5",by:"~ ~1 ~",wall:"~2 ~3 ~2",block:"oak_planks"}
function twine:test/lava/pour {flood:"ahw",at:"30 41 5"}
await delay 50t
function twine:test/lava/count {from:"29 39 4",by:"~2 ~3 ~2",block:"oak_planks"}
assert score #n t matches 34
function twine:test/lava/go {to:"30 40 5"}
await delay 1t
assert score @s twine.lava.lives matches 2
