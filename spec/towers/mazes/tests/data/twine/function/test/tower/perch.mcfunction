summon marker ~ ~0.5 ~ {Tags:["trial","twine.tower.new","twine.tower.maybe"],data:{kind:"spawner",up:0}}
execute as @n[tag=trial] at @s run function twine:internal/tower/finish
execute if entity @e[tag=trial] run scoreboard players add #spawners t 1
kill @e[tag=trial]
