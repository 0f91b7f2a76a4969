#> A player's own things are put away for the game, and come back afterwards
# @dummy
give @s diamond
await delay 1t
trigger my_pack.lava_join
await entity @s[tag=my_pack.lava.in]
assert not items entity @s container.* diamond
assert score @s my_pack.lava.water matches 4
trigger my_pack.lava_leave
await delay 1t
assert items entity @s hotbar.0 diamond
