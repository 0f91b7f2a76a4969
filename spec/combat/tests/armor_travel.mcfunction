# @dummy
# @timeout 300
#> C223, C235, C236: the wolf, the sword and the light come along to another dimension, and leave nothing behind
forceload add ~-16 ~-16 ~16 ~16
function twine:test/wear {modifier:"radiant",slot:"head",l:1,q:1}
function twine:test/wear {modifier:"psychic",slot:"chest",l:1,q:1}
function twine:test/wear {modifier:"canine",slot:"feet",l:1,q:1}
await delay 21t
execute in the_nether run teleport @s ~ 200 ~
execute at @s run fill ~-4 ~-1 ~-4 ~4 ~-1 ~4 stone
await delay 60t
execute store result score #lights twine.var run fill ~-3 ~ ~-3 ~3 ~3 ~3 air replace light
assert score #lights twine.var matches 0
assert not entity @e[distance=0..]
execute at @s store result score #companions twine.var if entity @e[tag=twine.companion,distance=..4]
assert score #companions twine.var matches 3
execute at @s store result score #lights twine.var run fill ~-3 ~ ~-3 ~3 ~3 ~3 air replace light
assert score #lights twine.var matches 1
#> C220: a spectator's pieces do nothing
gamemode spectator
await delay 60t
assert not entity @e[tag=twine.companion]
