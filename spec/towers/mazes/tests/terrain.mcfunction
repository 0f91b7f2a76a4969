#> T140: terrain over the beacon is cleared
#> T72: leaves that have grown into a maze are cleared
#> T77, T100, T114, T144: a tower that the clock finishes, a marker at a time, has all its doors, chests and keepers
# @dummy
# @timeout 3000
scoreboard objectives add t dummy
gamemode creative
fill -15 63 0 0 63 0 stone
place structure twine:tower/oak
execute at @n[tag=twine.tower.beacon] run summon marker ~ ~ ~ {Tags:["beam"]}
execute at @n[tag=beam] run setblock ~ 250 ~ stone
execute at @n[tag=beam] run setblock ~ 300 ~ dirt
execute at @n[tag=twine.tower.maze] run summon marker ~ ~ ~ {Tags:["maze"]}
execute at @n[tag=maze] run fill ~-6 ~ ~-6 ~6 ~ ~6 oak_leaves replace air
kill @e[tag=twine.tower.spawner]
execute at @n[tag=twine.tower.root] run teleport @s ^ ^-3 ^-2
await not entity @e[tag=twine.tower.new]
execute at @n[tag=beam] run assert block ~ 250 ~ air
execute at @n[tag=beam] run assert block ~ 300 ~ air
execute at @n[tag=maze] store result score #leaves t run fill ~-6 ~ ~-6 ~6 ~ ~6 air replace oak_leaves
assert score #leaves t matches 0
execute at @e[tag=twine.tower.chest] run assert block ~ ~ ~ #twine:tower/containers
execute at @e[tag=twine.tower.door] run assert block ~ ~ ~ iron_door
assert entity @e[tag=twine.block.oak_lock]
assert data entity @n[tag=twine.tower.locksmith] data.villager
