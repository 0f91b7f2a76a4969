#> L134, L135: who cannot join, an operator's stop and start, and a slot that is taken on the way home
# @dummy
# @timeout 200
give @s diamond 3
summon minecart
ride @s mount @n[type=minecart]
function twine:lava/join
assert chat "Stand on solid ground"
ride @s dismount
dummy Ann spawn
kill Ann
execute as Ann run function twine:lava/join
assert chat "Stand on solid ground" Ann
function twine:lava/join
await entity @s[tag=twine.lava.in]
trigger twine.lava_join
await delay 1t
assert chat "in the game already"

function twine:lava/stop
assert items entity @s hotbar.0 diamond[count=3]
assert entity @s[distance=..1]
await delay 2t
execute in twine:lava store result score #chunks twine.var run forceload query
assert score #chunks twine.var matches 0
trigger twine.lava_join
await delay 1t
assert chat "is closed"
function twine:lava/start
trigger twine.lava_join set 0
await entity @s[tag=twine.lava.in]
assert score #round twine+lava matches 2

# Something is picked up outside the arena before the game notices.
teleport @s ~ ~ ~
item replace entity @s hotbar.0 with emerald
await delay 3t
assert items entity @s hotbar.0 emerald
assert items entity @s container.* diamond[count=3]
