# Hurts `#left` Explosive Creepers once each, and counts those that it sets off.
execute positioned 3 64 0 run function twine:summon/explosive_creeper
damage @n[type=creeper] 1 player_attack by @s
execute if data entity @n[type=creeper] {Fuse:0s,ignited:1b} run scoreboard players add #lit t 1
data merge entity @n[type=creeper] {ignited:0b}
damage @n[type=creeper] 99 magic by @s
scoreboard players remove #left t 1
execute if score #left t matches 1.. run function twine:test/strike_creepers
