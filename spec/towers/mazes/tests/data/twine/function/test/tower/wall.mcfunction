fill ~-1 ~ ~3 ~1 ~1 ~3 air
summon marker ~ ~0.5 ~ {Tags:["trial","twine.tower.new"],data:{kind:"wall"}}
scoreboard players operation @n[tag=trial] twine.tower.bonus = #carpet t
execute as @n[tag=trial] at @s run function twine:internal/tower/finish
execute if block ~ ~1 ~3 bookshelf run scoreboard players add #shelves t 1
execute if items entity @n[type=item_frame] contents * run scoreboard players add #frames t 1
execute if items entity @n[type=item_frame] contents *[custom_data~{twine:{id:"explosive_bow"}}] run scoreboard players add #bows t 1
kill @e[type=item_frame]
kill @e[type=item]
