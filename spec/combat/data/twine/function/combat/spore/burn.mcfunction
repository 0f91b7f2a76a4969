item replace entity @s armor.head with air
scoreboard players reset @s twine.status.spore_zombie
