# It may have swapped the spore for a player's helmet.
execute if items entity @s armor.head *[custom_data~{twine:{spore:{}}}] run item replace entity @s armor.head with air
scoreboard players reset @s twine.status.spore_zombie
