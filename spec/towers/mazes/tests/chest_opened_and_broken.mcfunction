#> T99, T101: a trapped chest that is mined just after it is opened leaves no real TNT burning under its contents
# @dummy
# @timeout 600
effect give @s resistance infinite 4
function twine:test/tower/raise {tower:"oak",with:"trapped",test:'if block ~ ~-1 ~ tnt'}
execute at @n[tag=it] run teleport @s ^ ^-0.5 ^-1
execute at @n[tag=it] run summon marker ~ ~ ~ {Tags:["spot"]}
await delay 70t
# The tick before the slow turn, which the repair of the floor then takes.
await score #quarter twine+var matches 1
execute at @n[tag=spot] run dummy @s use block ~ ~ ~
# What TrappedChestBlockEntity.signalOpenCount does to the TNT below.
execute at @n[tag=spot] run setblock ~ ~-1 ~ air
execute at @n[tag=spot] unless entity @e[type=tnt] run summon tnt ~ ~-1.5 ~ {fuse:80}
await delay 3t
execute at @n[tag=spot] run dummy @s mine ~ ~ ~
await delay 10t
assert not entity @e[type=tnt]
