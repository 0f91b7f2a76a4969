#> Tomato seeds are planted on farmland, ripen with bone meal, and give tomatoes
# @dummy
setblock 2 63 0 farmland
function my_pack:give/tomato_seeds
dummy @s use block 2 63 0 up
assert entity @e[tag=my_pack.block.tomato_seeds]
item replace entity @s weapon.mainhand with bone_meal 4
dummy @s use block 2 64 0 up
dummy @s use block 2 64 0 up
dummy @s use block 2 64 0 up
dummy @s use block 2 64 0 up
dummy @s mine 2 64 0
await entity @e[type=item,nbt={Item:{components:{"minecraft:custom_data":{my_pack:{id:"tomato"}}}}}]
