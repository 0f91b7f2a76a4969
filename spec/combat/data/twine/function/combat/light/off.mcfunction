execute unless entity @s[tag=twine.lit] run return fail
tag @s remove twine.lit
execute if block ~ ~ ~ light[waterlogged=true] run return run setblock ~ ~ ~ water
execute if block ~ ~ ~ light run setblock ~ ~ ~ air
