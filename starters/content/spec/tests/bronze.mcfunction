#> Three copper and one tin make four bronze, and three of those a pickaxe
# @dummy
give @s copper_ingot 3
function my_pack:give/tin_ingot
give @s stick 2
# Each digit is a hotbar slot, and `/` starts the next row of the grid.
sim @s craft 00/01
assert items entity @s hotbar.0 *[custom_data~{my_pack:{id:"bronze_ingot"}},count=4]
assert entity @s[advancements={my_pack:bronze_age=true}]
sim @s craft 000/.2./.2.
assert items entity @s hotbar.* iron_pickaxe[custom_data~{my_pack:{id:"bronze_pickaxe"}},max_damage=400]
