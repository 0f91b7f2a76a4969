# The sum and the greatest of the mobs' scores for a stat, of which one point gives `point` hundredths.
scoreboard players set #total twine.var 0
scoreboard players set #most twine.var 0
$execute as @e[tag=t] store result score @s twine.power run attribute @s $(attribute) modifier value get twine:mob/$(stat)/roll 100.001
$scoreboard players set #point twine.var $(point)
scoreboard players operation @e[tag=t] twine.power /= #point twine.var
scoreboard players operation #total twine.var += @e[tag=t] twine.power
scoreboard players operation #most twine.var > @e[tag=t] twine.power
