#> Stacks as the first release made them become today's, and work
# @dummy
# @timeout 200
setblock 2 63 0 stone
give @s command_block[item_model="twine:small_backpack",custom_data={twine:{id:"small_backpack"},smithed:{ignore:{functionality:1b,crafting:1b}}},max_stack_size=1,dyed_color=255,custom_name="Lunch"]
give @s poisonous_potato[item_model="twine:glowing_obsidian",!food,!consumable,custom_data={twine:{id:"glowing_obsidian"}}] 5
give @s silverfish_spawn_egg[item_model="twine:spectrite_key",!entity_data,max_stack_size=1,custom_data={twine:{id:"spectrite_key"}}]
give @s diamond_pickaxe[item_model="twine:spectrite_pickaxe",max_damage=2400,damage=77,custom_data={twine:{id:"spectrite_pickaxe"}}]
await delay 1t
assert items entity @s hotbar.0 *[dyed_color=255,custom_name="Lunch"]
assert items entity @s hotbar.2 *[consumable,custom_data~{twine:{id:"spectrite_key"}}]
assert items entity @s hotbar.3 diamond_pickaxe[damage=77,tool]
dummy @s use item
await delay 2t
sim @s release
dummy @s use entity @n[tag=twine+page.first]
dummy @s selectslot 2
dummy @s use block 2 63 0 up
assert block 2 64 0 crying_obsidian
assert items entity @s hotbar.1 *[count=4]
