# The game's own setup may have made it a leader, or a baby on a chicken.
execute on vehicle run data merge entity @s {IsChickenJockey:0b}
ride @s dismount
data merge entity @s {IsBaby:0b}
attribute @s max_health modifier remove leader_zombie_bonus
attribute @s spawn_reinforcements modifier remove leader_zombie_bonus
tag @s add twine+placed
tag @s add twine.made
tag @s add twine.spore
execute if data storage twine:combat args{kind:"cherry"} run tag @s add twine.cherry
execute store result score @s twine.generation run data get storage twine:combat args.generation
