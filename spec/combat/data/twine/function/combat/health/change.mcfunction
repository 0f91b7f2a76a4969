# No command sets a player's health. So the maximum is lowered to the target for a moment, and the player healed.
# `#change` is in tenths.
execute unless score @s twine.status.health_change matches 0.. store result score @s twine.target run data get entity @s Health 10.001
scoreboard players operation @s twine.target += #change twine.var
execute if score @s twine.target matches ..0 run return run kill @s
attribute @s max_health modifier remove twine:combat
execute store result score #most twine.var run attribute @s max_health get 10
execute store result score #share twine.var run scoreboard players operation @s twine.target < #most twine.var
scoreboard players operation #share twine.var *= #100000 twine.var
scoreboard players operation #share twine.var /= #most twine.var
data modify storage twine:combat args set value {attribute:"max_health",operation:"add_multiplied_total"}
execute store result storage twine:combat args.amount double 0.00001 run scoreboard players remove #share twine.var 100000
function twine:combat/modifier with storage twine:combat args
execute if score #change twine.var matches 1.. run effect give @s instant_health 1 8 true
function twine:status/health_change
