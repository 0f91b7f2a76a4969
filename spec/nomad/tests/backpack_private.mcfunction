#> N12: another player's click, a hopper and a hopper minecart all shut it before anything is taken
# @dummy
# @timeout 200
scoreboard objectives add t dummy
function twine:give/small_backpack
dummy @s use item
await delay 2t
sim @s release
dummy @s use entity @n[tag=twine+page.first]
item replace entity @s hotbar.1 with diamond 7
sim @s put hotbar.1 container.0
dummy thief spawn
dummy thief use entity @n[type=chest_minecart]
execute store result score #value t run sim thief take container.0 hotbar.0
assert score #value t matches 0
assert not entity @e[type=chest_minecart]
dummy @s use item
await delay 2t
sim @s release
dummy @s use entity @n[tag=twine+page.first]
execute at @n[type=chest_minecart] run setblock ~ ~-1 ~ hopper
await delay 1t
assert not entity @e[type=chest_minecart]
assert items entity @s hotbar.0 *[container~{items:{contains:[{items:"diamond",count:7}]}}]
# It opens beside the hopper instead.
dummy @s use item
await delay 2t
sim @s release
dummy @s use entity @n[tag=twine+page.first]
await delay 10t
assert items entity @n[type=chest_minecart] container.0 diamond[count=7]
summon hopper_minecart ~ ~ ~2
await delay 1t
assert not entity @e[type=chest_minecart]
assert items entity @s hotbar.0 *[container~{items:{contains:[{items:"diamond",count:7}]}}]
dummy @s use item
await chat "no safe room"
