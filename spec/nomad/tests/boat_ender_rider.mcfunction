#> N25, N28: a rider's ender items are in the boat, for the inventory key, and nobody else and no hopper can take them
# @dummy
# @timeout 300
scoreboard objectives add t dummy
summon oak_boat 0.5 64 3
item replace entity @s weapon.mainhand with ender_chest
dummy @s use entity @n[type=oak_boat]
item replace entity @s enderchest.0 with diamond 3
dummy @s use entity @n[type=oak_chest_boat]
assert items entity @n[type=oak_chest_boat] container.0 diamond
dummy thief spawn
dummy thief use entity @n[type=oak_chest_boat]
execute store result score #value t run sim thief take container.0 hotbar.0
assert score #value t matches 0
assert data entity @s RootVehicle
await items entity @n[type=oak_chest_boat] container.0 diamond
setblock 0 63 3 hopper
await delay 30t
assert not items block 0 63 3 container.* *
assert items entity @s enderchest.0 diamond[count=3]
setblock 0 63 3 air
await items entity @n[type=oak_chest_boat] container.0 diamond
sim @s rejoin
await delay 25t
execute store result score #count t run sim count diamond
assert score #count t matches 3
# The boat follows what happens in a real ender chest.
assert items entity @n[type=oak_chest_boat] container.0 diamond
item replace entity @s enderchest.0 with emerald
await items entity @n[type=oak_chest_boat] container.0 emerald
ride @s dismount
await delay 3t
assert items entity @s enderchest.0 emerald
assert not items entity @n[type=oak_chest_boat] container.* *
