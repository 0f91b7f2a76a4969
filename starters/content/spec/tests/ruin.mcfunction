#> The ruin has a chest of loot, and a Brute to guard it
# @ground
sim luck 0 0
place structure my_pack:ruin 0 64 0
assert block 1 64 1 chest{LootTable:"my_pack:ruin"}
await entity @e[type=zombie,name=Brute]
