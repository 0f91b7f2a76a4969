#> L109, L112: a sponge clears the flood within 2, halts it within 3, and lets it back after 160 ticks
# @dummy
# @timeout 800
function twine:lava/join
await entity @s[tag=twine.lava.in]
function twine:lava/mood/calm
function twine:test/lava/room {from:"4 36 8",by:"~8 ~ ~",wall:"~10 ~2 ~2",block:"glass"}
function twine:test/lava/pour {flood:"ahl",at:"4 36 8"}
await delay 250t
function twine:test/lava/place {slot:7,at:"8 36 8"}
assert chat "no sponges left"
function twine:test/lava/is {at:"8 36 8",block:"lava"}
scoreboard players set @s twine.lava.sponge 2
function twine:test/lava/place {slot:7,at:"8 36 8"}
assert score @s twine.lava.sponge matches 1
await delay 5t
function twine:test/lava/count {from:"6 36 8",by:"~4 ~ ~",block:"lava"}
assert score #n t matches 0
function twine:test/lava/is {at:"5 36 8",block:"lava"}
function twine:test/lava/is {at:"11 36 8",block:"lava"}

# Digging wakes two cells. The one within 3 is halted, and the one beyond is not.
function twine:test/lava/fill {from:"3 34 7",by:"~3 ~ ~2",block:"glass"}
function twine:test/lava/fill {from:"11 34 8",by:"~ ~ ~",block:"glass"}
dummy @s mine 4 35 8
dummy @s mine 11 35 8
await delay 154t
function twine:test/lava/is {at:"4 35 8",block:"lava"}
function twine:test/lava/is {at:"11 35 8",block:"light"}
function twine:test/lava/is {at:"8 36 8",block:"wet_sponge"}
await delay 1t
function twine:test/lava/is {at:"8 36 8",block:"light"}
await delay 24t
function twine:test/lava/is {at:"6 36 8",block:"light"}
await delay 1t
function twine:test/lava/is {at:"6 36 8",block:"lava"}
function twine:test/lava/is {at:"11 35 8",block:"lava"}

# A sponge that is dug ends at once.
await delay 100t
function twine:test/lava/place {slot:7,at:"8 36 8"}
await delay 10t
function twine:test/lava/is {at:"6 36 8",block:"light"}
dummy @s mine 8 36 8
await delay 40t
function twine:test/lava/is {at:"6 36 8",block:"lava"}
