$item replace entity @p weapon.mainhand from block ~ ~ ~ container.$(slot)
$item replace block ~ ~ ~ container.$(slot) with air
scoreboard players add #keys t 1
