execute unless entity @a[distance=..3.1,gamemode=!creative,gamemode=!spectator] run return fail
effect clear @s invisibility
scoreboard players reset @s twine.status.hidden
