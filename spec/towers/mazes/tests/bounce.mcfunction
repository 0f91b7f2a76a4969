#> T81: a plate thrusts the player up, into the cobweb if there is one
#> T89: the first player caught has a cave spider behind them, and the second has not
# @dummy
# @timeout 200
function twine:test/tower/raise {tower:"purpur",with:"ambush",test:'if block ~ ~2 ~ cobweb'}
execute at @n[tag=it] run teleport @s ~ ~-0.5 ~ ~180 0
await entity @e[type=cave_spider]
execute at @s anchored eyes positioned ^ ^ ^ run assert block ~ ~ ~ cobweb
execute at @n[tag=it] positioned ^ ^-0.5 ^1 run assert entity @e[type=cave_spider,distance=..0.1]
teleport @e[type=cave_spider] ~ -200 ~
await delay 35t
execute at @n[tag=it] run teleport @s ~ ~-0.5 ~
await delay 1t
execute at @s anchored eyes positioned ^ ^ ^ run assert block ~ ~ ~ cobweb
execute at @s run assert not entity @e[type=cave_spider,distance=..3]

#> T89: behind is behind the way that the player looks
tag @n[tag=it] add twine.tower.ambush
await delay 35t
execute at @n[tag=it] run teleport @s ~ ~-0.5 ~ ~ 0
await delay 1t
execute at @n[tag=it] positioned ^ ^-0.5 ^-1 run assert entity @e[type=cave_spider,distance=..0.1]
