scoreboard players operation #owner twine.var = @s twine.owner
execute as @a[distance=0..] if score @s twine+id = #owner twine.var run tag @s add twine.wielder
execute store success score #sneaking twine.var if entity @a[tag=twine.wielder,predicate=twine:sneaking]
scoreboard players add @s twine.angle 5
execute if score #sneaking twine.var matches 1 run scoreboard players add @s twine.angle 4
data modify storage twine:combat args set value {reach:1.5}
execute store result storage twine:combat args.angle int 1 run scoreboard players operation @s twine.angle %= #360 twine.var
execute store result storage twine:combat args.damage int 1 run scoreboard players get @s twine.power
execute store result storage twine:combat args.radius double 0.01 run attribute @p[tag=twine.wielder] entity_interaction_range get 100
execute if score #sneaking twine.var matches 1 store result storage twine:combat args.radius double 0.0075 run attribute @p[tag=twine.wielder] entity_interaction_range get 100
execute at @a[tag=twine.wielder] run function twine:combat/sword/swing with storage twine:combat args
tag @a remove twine.wielder
