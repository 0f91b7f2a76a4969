#> With luck, grass drops tomato seeds
# @dummy
setblock 2 63 0 grass_block
setblock 2 64 0 short_grass
sim luck 0 0
await delay 2t
dummy @s mine 2 64 0
await entity @e[type=item,nbt={Item:{components:{"minecraft:custom_data":{my_pack:{id:"tomato_seeds"}}}}}]
