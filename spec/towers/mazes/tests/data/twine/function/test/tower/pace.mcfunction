# The marker `bot` follows the right-hand wall, one cell ahead of a player who walks after it.
execute unless entity @e[tag=bot] run return 0
schedule function twine:test/tower/pace 1t
execute at @p if entity @e[tag=twine.tower.plate,tag=!trodden,distance=..0.8] run function twine:test/tower/tread
execute at @n[tag=bot] positioned ~-3 ~-9 ~-3 as @p[dx=5,dy=4,dz=5,nbt={OnGround:1b,fall_distance:0d}] at @s unless block ~ ~3 ~ ladder run function twine:test/tower/fallen
execute store result score #late t run scoreboard players add #behind t 1
execute if score #late t matches 400.. run fail "the player is stuck"
# A door that shuts on the player has to be opened again.
execute if score #late t matches 40 at @p if block ~ ~ ~ #doors[open=false] align xyz positioned ~0.5 ~ ~0.5 as @n[tag=bot] rotated as @s run teleport @s ^ ^ ^-1
execute as @n[tag=bot] at @s if entity @p[distance=..0.6] run function twine:test/tower/lead
execute at @n[tag=bot] run sim @p walk ~ ~ ~
