#> The lava comes, and a player in a sealed room wins
# @dummy
function my_pack:lava/join
await entity @s[tag=my_pack.lava.in]
# A glass box with 3 by 3 by 3 blocks of air inside.
execute in my_pack:lava run fill 4 24 30 8 28 34 glass hollow
execute in my_pack:lava run teleport @s 6 25 32
function my_pack:lava/end_phase
await delay 15t
execute in my_pack:lava run assert block 35 30 35 lava
function my_pack:lava/end_phase
# 150 for winning, 27 for air, and 20 for each life.
await score @s my_pack.lava.experience matches 237
