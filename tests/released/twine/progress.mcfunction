#> Stacks, scores, settings and placed blocks of the released Twine mean the same after an update
# @dummy
# @timeout 200
loot give @s loot twine:item/spectrite_gem
item modify entity @s hotbar.0 {type:"set_count",count:9}
function twine:give/spectrite_sword
item modify entity @s hotbar.1 {type:"set_components",components:{damage:40,custom_name:"Sting",enchantments:{sharpness:2}}}
execute positioned 0 64 3 run function twine:place/spectrite_block
function twine:settings/difficulty/off
function twine:settings/mobs/off
await delay 2t
scoreboard players set @s twine.difficulty 100
sim update
await delay 25t
assert score @s twine.difficulty matches 100
assert items entity @s hotbar.1 *[damage=40,custom_name="Sting",enchantments={sharpness:2},custom_data~{twine:{id:"spectrite_sword"}}]
sim @s craft 000/000/000
assert items entity @s container.* *[custom_data~{twine:{id:"spectrite_block"}}]
summon zombie 0 64 9
await delay 2t
assert data entity @n[type=zombie] {Health:20f}
item replace entity @s weapon with netherite_pickaxe
dummy @s mine 0 64 3
await entity @e[type=item,nbt={Item:{components:{"minecraft:custom_data":{twine:{id:"spectrite_block"}}}}}]
