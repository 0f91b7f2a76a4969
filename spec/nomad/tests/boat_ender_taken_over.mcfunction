#> N25, N28: a player who gets into an ender boat that another has open is shown their own ender chest
# @dummy
# @timeout 100
summon oak_boat 0.5 64 3
item replace entity @s weapon.mainhand with ender_chest
dummy @s use entity @n[type=oak_boat]
item replace entity @s enderchest.0 with diamond 3
dummy @s sneak true
dummy @s use entity @n[type=oak_chest_boat]
assert items entity @n[type=oak_chest_boat] container.0 diamond
dummy friend spawn
item replace entity friend enderchest.0 with emerald
dummy friend use entity @n[type=oak_chest_boat]
assert data entity friend RootVehicle
await items entity @n[type=oak_chest_boat] container.0 emerald
assert items entity @s enderchest.0 diamond[count=3]
