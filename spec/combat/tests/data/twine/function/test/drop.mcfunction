$execute as @p run loot spawn ~ ~ ~ loot twine:internal/gear/$(table)
scoreboard players remove #left twine.var 1
$execute if score #left twine.var matches 1.. run function twine:test/drop {table:"$(table)"}
