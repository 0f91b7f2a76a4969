#> L134: an effect comes back with the time that it had left, and one that had run out does not
# @dummy
# @timeout 300
# As under a beacon: the stronger effect is renewed until the weaker, which it hides, has run out.
effect give @s speed 2 0
effect give @s speed 1 1
effect give @s speed 600 1
effect give @s strength 900 0
effect give @s strength 600 1
# `effect give` counts an instant effect in ticks.
effect give @s saturation 6000
await delay 45t
function twine:lava/join
await entity @s[tag=twine.lava.in]
function twine:lava/leave
assert data entity @s active_effects[{id:"minecraft:speed",amplifier:1b}]
assert not data entity @s active_effects[{id:"minecraft:speed"}].hidden_effect
execute store result score #left twine.var run data get entity @s active_effects[{id:"minecraft:strength"}].hidden_effect.duration
assert score #left twine.var matches 17800..17960
execute store result score #left twine.var run data get entity @s active_effects[{id:"minecraft:saturation"}].duration
assert score #left twine.var matches 5800..5955
