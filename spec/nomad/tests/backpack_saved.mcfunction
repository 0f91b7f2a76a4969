#> N10: its stacks are saved with their holder, so a server that is killed after they left loses none
#> N10: a newer game upgrades them, also while it is open
#> N10: they fall out when the dropped backpack is destroyed, as a shulker box's do
# @dummy
# @timeout 200
scoreboard objectives add t dummy
function twine:give/small_backpack
item replace entity @s hotbar.1 with diamond 7
sim save
dummy @s use item
await delay 2t
sim @s release
dummy @s use entity @n[tag=twine+page.first]
sim @s put hotbar.1 container.0
sim @s rejoin
sim crash
await delay 2t
assert items entity @s hotbar.0 *[container~{items:{contains:[{items:"diamond",count:7}]}}]
execute store result score #count t run sim count diamond
assert score #count t matches 7
dummy @s use item
await delay 2t
sim @s release
dummy @s use entity @n[tag=twine+page.first]
sim upgrade
await delay 2t
execute store result score #count t run sim count diamond
assert score #count t matches 7
dummy @s use item
await delay 2t
sim @s release
dummy @s use entity @n[tag=twine+page.first]
assert items entity @n[type=chest_minecart] container.0 diamond[count=7]
# The saved minecart shows what the player's newer file has elsewhere.
sim save
sim @s take container.0 hotbar.1
sim @s rejoin
sim crash
await delay 2t
assert items entity @s hotbar.1 diamond[count=7]
execute store result score #count t run sim count diamond
assert score #count t matches 7
dummy @s use item
await delay 2t
sim @s release
dummy @s use entity @n[tag=twine+page.first]
sim @s put hotbar.1 container.0
dummy @s drop
damage @n[type=item] 5 lava
assert items entity @n[type=item] contents diamond[count=7]
