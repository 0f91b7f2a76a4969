$summon $(mob) ~ ~ ~ $(nbt)
scoreboard players remove #left twine.var 1
execute if score #left twine.var matches 1.. run function twine:test/summon with storage twine:test mob
