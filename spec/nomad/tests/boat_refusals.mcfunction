#> N26: fitting takes nothing in creative mode, and does nothing to a boat with a chest or a passenger
#> N22: a player who holds anything else just gets in
# @dummy
summon cherry_boat 2 64 6
item replace entity @s weapon.mainhand with furnace
dummy @s use entity @n[type=cherry_boat]
assert data entity @s RootVehicle.Entity{id:"minecraft:cherry_boat"}
ride @s dismount
item replace entity @s weapon.mainhand with chest
summon oak_boat 2 64 0 {Passengers:[{id:"pig"}]}
dummy @s use entity @n[type=oak_boat]
assert entity @e[type=oak_boat]
ride @s dismount
summon birch_chest_boat 2 64 2
dummy @s use entity @n[type=birch_chest_boat]
assert items entity @s weapon.mainhand chest
ride @s dismount
gamemode creative
summon spruce_boat 2 64 4
dummy @s use entity @n[type=spruce_boat]
assert entity @e[type=spruce_chest_boat]
assert items entity @s weapon.mainhand chest
summon jungle_boat 2 64 -2
item replace entity @s weapon.mainhand with furnace
dummy @s use entity @n[type=jungle_boat]
assert entity @e[type=jungle_boat]
assert not entity @e[type=item_display]
