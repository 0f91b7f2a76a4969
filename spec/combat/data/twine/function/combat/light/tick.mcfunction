function twine:combat/light/off
scoreboard players operation #owner twine.var = @s twine.owner
# In this dimension only: in another it would be a new entity, and this one would leave its light block behind.
execute as @a[distance=0..] if score @s twine+id = #owner twine.var run tag @s add twine.wielder
execute at @a[tag=twine.wielder] rotated ~ 0 run teleport @s ^0.6 ^1.9 ^-0.4
execute store success entity @s Glowing byte 1 if entity @a[tag=twine.wielder,predicate=twine:sneaking]
tag @a remove twine.wielder
execute at @s if block ~ ~ ~ #air run return run function twine:combat/light/on {state:"level=14"}
execute at @s if block ~ ~ ~ water[level=0] run function twine:combat/light/on {state:"level=9,waterlogged=true"}
