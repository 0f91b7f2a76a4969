#> N28: uninstalling empties the boat that a rider has logged out in, and their ender chest keeps its items
# @dummy
# @timeout 200
scoreboard objectives add t dummy
summon oak_boat 0.5 64 3
item replace entity @s weapon.mainhand with ender_chest
dummy @s use entity @n[type=oak_boat]
item replace entity @s enderchest.5 with diamond 3
dummy @s use entity @n[type=oak_chest_boat]
dummy @s leave
await delay 1t
sim @s rejoin
function twine:uninstall
assert items entity @s enderchest.5 diamond[count=3]
assert not items entity @n[type=oak_chest_boat] container.* *
execute store result score #count t run sim count diamond
assert score #count t matches 3
