# Sets #n to the number of such blocks in the box. `from` is its least corner.
scoreboard objectives add t dummy
$execute in twine:lava positioned $(from) run clone ~ ~ ~ $(by) 0 400 0 strict
# `clone` does not count barriers, so the copy is counted by filling it.
$execute store result score #n t in twine:lava positioned 0 400 0 run fill ~ ~ ~ $(by) minecraft:bamboo_mosaic replace $(block) strict
