# Each tick the marker `bot` follows the right-hand wall for a while, and the player goes where it goes.
execute unless entity @e[tag=bot] run return 0
schedule function twine:test/tower/explore 1t
scoreboard players set #steps t 0
execute as @n[tag=bot] at @s run function twine:test/tower/step
execute at @n[tag=bot] run teleport @a ~ ~ ~ ~ 0
