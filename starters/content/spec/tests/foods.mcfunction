#> A tomato roasts, and two make a soup that heals and leaves its bowl
# @dummy
function my_pack:give/tomato
sim @s cook smelting 0
assert items entity @s hotbar.0 *[custom_data~{my_pack:{id:"roast_tomato"}}]
clear @s
function my_pack:give/tomato
function my_pack:give/tomato
give @s bowl
sim @s craft 001
# Only a hungry player eats.
effect give @s hunger 2 255
await not data entity @s {foodLevel:20}
dummy @s use item
await entity @s[advancements={my_pack:home_grown=true}]
assert data entity @s active_effects[{id:"minecraft:regeneration"}]
assert items entity @s hotbar.* bowl
