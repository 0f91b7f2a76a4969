# Succeeds if it has stepped ahead, or is waiting for the door ahead.
execute if block ^ ^1 ^1 glass_pane if block ^ ^ ^2 chest run function twine:test/tower/break_pane
execute positioned ^ ^ ^1 if block ~ ~ ~ chest run function twine:test/tower/search
execute if block ^ ^ ^1 iron_door[open=false] run return run function twine:test/tower/knock
execute unless block ^ ^ ^1 #twine:test/walkable run return fail
execute unless block ^ ^1 ^1 #twine:test/walkable run return fail
execute positioned ^ ^ ^1 unless entity @e[tag=twine.tower.floor,distance=..9] run return fail
execute positioned ^ ^ ^1 positioned ~-7 ~ ~-7 unless entity @e[tag=twine.tower.floor,dx=13,dy=2,dz=13] run return fail
scoreboard players set #waited t 0
teleport @s ^ ^ ^1 ~ 0
return 1
