# Adds a mob's rolled modifier, in hundredths, to #sum, and keeps the least and the greatest.
$execute store result score #one t run attribute @s $(attribute) modifier value get twine:mob/$(stat)/roll 100.01
scoreboard players operation #sum t += #one t
scoreboard players operation #least t < #one t
scoreboard players operation #most t > #one t
