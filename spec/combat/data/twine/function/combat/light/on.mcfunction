$setblock ~ ~ ~ light[$(state)]
tag @s add twine.lit
