#> T47: a tower generates with new terrain, and wakes when a player comes near and not before
#> T50, T115, T162: its key is hidden once, and only when all its chunks are there, in whatever order they load
#> T68: the gap under it is filled down to the ground
# @dummy
# @timeout 600
scoreboard objectives add t dummy
teleport @s 100 64 100
function twine:test/tower/generate
await delay 25t
assert not entity @s[tag=twine+by_tower]
assert entity @e[tag=twine.tower.root,tag=twine.tower.new]
execute at @n[tag=twine.tower.root] positioned ^6 ^ ^15 run sim chunk unload ~ ~
execute at @n[tag=twine.tower.root] run teleport @s ^ ^-3 ^-2
await entity @s[tag=twine+by_tower]
await delay 10t
assert not entity @e[tag=twine.tower.key]
execute at @n[tag=twine.tower.root] positioned ^6 ^ ^15 run sim chunk load ~ ~
await entity @e[tag=twine.tower.key]
execute at @n[tag=twine.tower.root] run fill ^-9 ^-16 ^ ^10 ^-16 ^19 stone
execute at @s run function twine:tower/finish
execute at @n[tag=twine.tower.root] positioned ^6 ^ ^15 run sim chunk unload ~ ~
await delay 2t
execute at @n[tag=twine.tower.root] positioned ^6 ^ ^15 run sim chunk load ~ ~
await not entity @e[tag=twine.tower.new]
execute store result score #keys t if entity @e[tag=twine.tower.key]
assert score #keys t matches 1
execute at @n[tag=twine.tower.root] run assert not block ^ ^-15 ^9 air
execute at @n[tag=twine.tower.root] run assert block ^ ^-17 ^9 air
execute at @s run teleport @s ~100 ~ ~
await not entity @s[tag=twine+by_tower]
# Uninstalling leaves no door shut for ever.
execute at @n[tag=twine.tower.lock] run summon marker ~ ~ ~ {Tags:["it"]}
function twine:uninstall
assert not entity @e[tag=twine.tower]
execute at @n[tag=it] run assert block ~ ~ ~ iron_door[open=true]
