#> Tin ore forms in stone, and a stone pickaxe gets raw tin from it, which smelts into an ingot
# A scenario is commands and `assert`s, which `twinec test` runs with no game. The next line gives it a player.
# @dummy
fill 0 0 0 15 63 15 stone
gamemode spectator
teleport @s 8 32 8
sim chunk generate 0 0
await entity @e[tag=my_pack.block.tin_ore]
teleport @s 0.5 64 0.5
gamemode survival
execute positioned 0 64 1 run function my_pack:place/tin_ore
give @s stone_pickaxe
dummy @s mine 0 64 1
await entity @e[type=item,nbt={Item:{components:{"minecraft:custom_data":{my_pack:{id:"raw_tin"}}}}}]
clear @s
function my_pack:give/raw_tin
assert entity @s[advancements={my_pack:tin=true}]
sim @s cook smelting 0
assert items entity @s hotbar.* *[custom_data~{my_pack:{id:"tin_ingot"}}]
