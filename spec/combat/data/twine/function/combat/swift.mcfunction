execute unless score @s twine.status.swift matches 0.. run return fail
attribute @s attack_speed modifier remove twine:combat
# What is left of 4.0, in tenths.
execute store result score #speed twine.var run attribute @s attack_speed get 10.001
scoreboard players set #room twine.var 40
scoreboard players operation #room twine.var -= #speed twine.var
scoreboard players operation @s twine.swift += #l twine.var
data modify storage twine:combat args set value {attribute:"attack_speed",operation:"add_value"}
execute store result storage twine:combat args.amount double 0.1 run scoreboard players operation @s twine.swift < #room twine.var
execute if score #room twine.var matches 1.. run function twine:combat/modifier with storage twine:combat args
