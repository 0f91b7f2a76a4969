#> N28: an ender boat that falls into the void takes nothing of its rider's with it
#> N28: a mob in its seat does not keep it shut
# @dummy
# @timeout 200
scoreboard objectives add t dummy
summon oak_boat 0.5 64 3
item replace entity @s weapon.mainhand with ender_chest
dummy @s use entity @n[type=oak_boat]
item replace entity @s enderchest.5 with diamond 3
summon cow 0.5 64 3 {NoAI:1b}
ride @n[type=cow] mount @n[type=oak_chest_boat]
dummy @s use entity @n[type=oak_chest_boat]
await delay 3t
assert items entity @n[type=oak_chest_boat] container.5 diamond[count=3]
ride @n[type=cow] dismount
dummy @s use entity @n[type=oak_chest_boat]
await delay 2t
assert data entity @s RootVehicle.Entity.Items[{id:"minecraft:diamond"}]
tp @n[type=oak_chest_boat] 0 -200 0
await not entity @e[type=oak_chest_boat]
assert items entity @s enderchest.5 diamond[count=3]
execute store result score #count t run sim count diamond
assert score #count t matches 3
