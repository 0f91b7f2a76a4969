#> The whole bronze suit gives Haste, and three pieces do not
# @dummy
# @timeout 300
loot replace entity @s armor.head loot my_pack:item/bronze_helmet
loot replace entity @s armor.chest loot my_pack:item/bronze_chestplate
loot replace entity @s armor.legs loot my_pack:item/bronze_leggings
await delay 1s
assert not data entity @s active_effects
loot replace entity @s armor.feet loot my_pack:item/bronze_boots
await data entity @s active_effects[{id:"minecraft:haste"}]
