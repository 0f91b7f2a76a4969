# Without the key it goes all round the floor first, which brings it here a second time.
execute store result score #times t run scoreboard players add #at_ladder t 1
execute if score #keys t matches 0 if score #times t matches 1 run return fail
assert block ~ ~4 ~ ladder
assert block ~ ~5 ~ ladder
scoreboard players set #at_ladder t 0
scoreboard players add #climbed t 1
teleport @s ~ ~6 ~
execute at @s if entity @e[tag=it,distance=..9.5] positioned ~-8 ~ ~-8 if entity @e[tag=it,dx=16,dy=2,dz=16] run function twine:test/tower/arrive
return 1
