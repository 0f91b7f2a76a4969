#> N12: one that was left open in a chunk that unloaded cannot be opened twice, and comes back when the chunk does
# @dummy
# @timeout 200
scoreboard objectives add t dummy
function twine:give/small_backpack
tp @s 1000 64 1000
dummy @s use item
await delay 2t
sim @s release
dummy @s use entity @n[tag=twine.page.first]
item replace entity @s hotbar.1 with diamond 7
sim @s put hotbar.1 container.0
tp @s 0.5 64 0.5
await delay 2t
dummy @s use item
await chat "left open far away"
sim @s release
await delay 3t
dummy @s use item
await delay 2t
sim @s release
dummy @s use entity @n[tag=twine.page.first]
execute store result score #count t run sim count diamond
assert score #count t matches 7
assert items entity @n[type=chest_minecart,distance=..3] container.0 diamond
execute store result score #value t run forceload query
assert score #value t matches 0
# A command that kills it spills the items, and the backpack goes on empty.
kill @e[type=!player]
execute store result score #count t run sim count diamond
assert score #count t matches 7
await delay 2t
dummy @s use item
await delay 2t
sim @s release
dummy @s use entity @n[tag=twine.page.first]
assert not items entity @n[type=chest_minecart] container.* *
