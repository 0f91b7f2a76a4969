tag @s add twine.placed
tag @s add twine.made
tag @s add twine.spore
execute if data storage twine:combat args{kind:"cherry"} run tag @s add twine.cherry
execute store result score @s twine.generation run data get storage twine:combat args.generation
