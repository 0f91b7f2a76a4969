$scoreboard players $(verb) #bonus twine.var 1
scoreboard players operation #l twine.var *= #2 twine.var
scoreboard players add #l twine.var 4
data modify storage twine:combat args set value {attribute:"max_health"}
data modify storage twine:combat args.slot set from storage twine:tmp piece.slot
execute store result storage twine:combat args.bonus int 1 run scoreboard players operation #bonus twine.var < #l twine.var
function twine:combat/bonus with storage twine:combat args
