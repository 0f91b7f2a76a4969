# Rolls `#left` chests of a tier. Counts the stacks, the fewest and most in one chest, and the chests with gems.
$loot replace entity @s inventory.0 6 loot twine:chests/$(tier)
scoreboard players set #stacks t 0
execute if items entity @s inventory.0 * run scoreboard players add #stacks t 1
execute if items entity @s inventory.1 * run scoreboard players add #stacks t 1
execute if items entity @s inventory.2 * run scoreboard players add #stacks t 1
execute if items entity @s inventory.3 * run scoreboard players add #stacks t 1
execute if items entity @s inventory.4 * run scoreboard players add #stacks t 1
execute if items entity @s inventory.5 * run scoreboard players add #stacks t 1
scoreboard players operation #total t += #stacks t
scoreboard players operation #fewest t < #stacks t
scoreboard players operation #most t > #stacks t
execute if items entity @s inventory.* *[custom_data~{twine:{id:"spectrite_gem"}}] run scoreboard players add #gems t 1
scoreboard players remove #left t 1
$execute if score #left t matches 1.. run function twine:test/open_chests {tier:"$(tier)"}
