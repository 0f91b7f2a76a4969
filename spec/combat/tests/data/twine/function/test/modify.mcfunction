# Gives the issued gear a modifier with these rolls, V 10 and A 15, and puts it in the slot.
execute as @n[tag=gear] run function twine:internal/modifier/read
$scoreboard players set #l twine.var $(l)
$scoreboard players set #q twine.var $(q)
scoreboard players set #v twine.var 10
scoreboard players set #a twine.var 15
$execute as @n[tag=gear] run function twine:internal/modifier/$(modifier)/give
$item replace entity @s $(slot) from entity @n[tag=gear] contents
kill @e[tag=gear]
