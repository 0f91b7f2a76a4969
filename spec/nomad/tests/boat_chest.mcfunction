#> N24, N27: sneaking and using a fitted boat opens its 27 slots, it has one seat, and it breaks into vanilla's item
#> N25: the rider is in a vanilla chest boat, which the inventory key opens
# @dummy
# @timeout 200
scoreboard objectives add t dummy
summon oak_boat 6 64 0
item replace entity @s weapon.mainhand with chest
dummy @s use entity @n[type=oak_boat]
item replace entity @s hotbar.1 with apple 5
dummy @s sneak true
dummy @s use entity @n[type=oak_chest_boat]
sim @s put hotbar.1 container.26
dummy @s sneak false
dummy @s use entity @n[type=oak_chest_boat]
assert data entity @s RootVehicle.Entity.Items[{id:"minecraft:apple"}]
dummy friend spawn
dummy friend use entity @n[type=oak_chest_boat]
assert not data entity friend RootVehicle
ride @s dismount
damage @n[type=oak_chest_boat] 5
await delay 2t
execute store result score #count t run sim count apple
assert score #count t matches 5
execute store result score #count t run sim count oak_chest_boat[!custom_name]
assert score #count t matches 1
