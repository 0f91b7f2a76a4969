#> N12: clicks wait while the server reloads (MinecraftServer.reloadResources), and come before the pack's load. A swap
#> with the cursor in that time, which leaves the backpack as full as it was, neither loses nor doubles a stack
# @dummy
scoreboard objectives add t dummy
function twine:give/small_backpack
dummy @s use item
await delay 2t
sim @s release
dummy @s use entity @n[tag=twine+page.first]
item replace entity @s hotbar.1 with diamond_sword
sim @s put hotbar.1 container.0
await delay 2t
reload
item replace entity @s player.cursor with diamond_sword
item replace entity @n[tag=twine+page.first] container.0 with bow
await delay 3t
execute store result score #count t run sim count diamond_sword
assert score #count t matches 1
execute store result score #count t run sim count bow
assert score #count t matches 1
