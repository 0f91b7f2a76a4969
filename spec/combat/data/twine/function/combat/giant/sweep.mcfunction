scoreboard players operation @s twine.dealt /= #20 twine.var
execute unless score @s twine.dealt matches 1.. run return fail
data modify storage twine:combat args set value {reach:4.5}
execute store result storage twine:combat args.damage int 2 run scoreboard players operation @s twine.dealt < #10 twine.var
tag @s add twine.wielder
function twine:combat/strike with storage twine:combat args
tag @s remove twine.wielder
