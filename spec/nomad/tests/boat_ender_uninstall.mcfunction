#> N28: uninstalling gives back ender items that are still on their way from a boat
# @dummy
summon oak_boat 0.5 64 3
item replace entity @s weapon.mainhand with ender_chest
dummy @s use entity @n[type=oak_boat]
item replace entity @s enderchest.5 with diamond 3
dummy @s use entity @n[type=oak_chest_boat]
dummy @s leave
await delay 1t
sim @s rejoin
assert not items entity @s enderchest.5 *
function twine:uninstall
assert items entity @s enderchest.5 diamond[count=3]
assert not data storage twine:bags all[0]
