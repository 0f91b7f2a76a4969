data modify storage twine:combat args set value {attribute:"armor",operation:"add_value"}
execute store result storage twine:combat args.amount int -2 run scoreboard players operation @s twine.pierced += #l twine.var
function twine:combat/modifier with storage twine:combat args
