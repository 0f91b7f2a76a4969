execute unless entity @s[tag=twine.lit] run return fail
tag @s remove twine.lit
execute at @s if block ~ ~ ~ light[waterlogged=true] run return run setblock ~ ~ ~ water
execute at @s if block ~ ~ ~ light run setblock ~ ~ ~ air
