# Tenths of damage times tenths of a share: hundredths.
scoreboard players operation #taken twine.var *= #sum twine.var
scoreboard players operation @s twine.stored += #taken twine.var
execute if score #sum twine.var matches 1.. if score #safe twine.var matches 0 run return fail
execute store result score #change twine.var run scoreboard players operation @s twine.stored /= #100 twine.var
scoreboard players operation #change twine.var *= #10 twine.var
scoreboard players reset @s twine.stored
execute if score #sum twine.var matches 1.. if score #change twine.var matches 1.. run function twine:combat/health/change
