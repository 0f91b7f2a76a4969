#> N23, N24, N28: an ender boat shows each opener their own ender chest, keeps nothing, and breaks into boat and chest
# @dummy
# @timeout 200
scoreboard objectives add t dummy
summon oak_boat 0.5 64 3
item replace entity @s weapon.mainhand with ender_chest
dummy @s use entity @n[type=oak_boat]
item replace entity @s enderchest.26 with diamond 3
item replace entity @s hotbar.1 with apple 5
dummy @s sneak true
dummy @s use entity @n[type=oak_chest_boat]
assert items entity @n[type=oak_chest_boat] container.26 diamond[count=3]
execute store result score #count t run sim count diamond
assert score #count t matches 3
sim @s put hotbar.1 container.2
await delay 10t
sim @s close
rotate @s 90 0
await delay 1t
assert items entity @s enderchest.26 diamond[count=3]
assert items entity @s enderchest.2 apple[count=5]
assert not items entity @n[type=oak_chest_boat] container.* *
dummy friend spawn
item replace entity friend enderchest.0 with emerald
dummy friend sneak true
dummy friend use entity @n[type=oak_chest_boat]
execute store result score #value t if items entity @n[type=oak_chest_boat] container.* *
assert score #value t matches 1
assert items entity @n[type=oak_chest_boat] container.0 emerald
dummy friend leave
await delay 1t
assert not items entity @n[type=oak_chest_boat] container.* *
sim friend rejoin
await items entity friend enderchest.0 emerald
damage @n[type=oak_chest_boat] 5
await delay 1t
execute store result score #count t run sim count oak_boat[!custom_name]
assert score #count t matches 1
execute store result score #count t run sim count ender_chest
assert score #count t matches 1
execute store result score #count t run sim count oak_chest_boat
assert score #count t matches 0
