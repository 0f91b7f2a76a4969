execute store result score #knocks t run scoreboard players add #waited t 1
execute if score #knocks t matches 2 if block ~ ~2 ~ #buttons run dummy @p use block ~ ~2 ~
execute if score #knocks t matches 2 positioned ^ ^1 ^1 if entity @e[tag=twine.tower.lock,distance=..1] run function twine:test/tower/use_key
execute if score #knocks t matches ..4 run return 1
scoreboard players set #waited t 0
scoreboard players add #turned_back t 1
return fail
