playsound block.vault.insert_item block @a ~ ~ ~
execute as @e[type=item_display,tag=twine.block.lock,distance=..0.1] at @s run function twine:block/break
