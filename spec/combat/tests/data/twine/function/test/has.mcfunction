scoreboard players set #found twine.var 0
$execute as @e[tag=t] if data entity @s $(path) run scoreboard players add #found twine.var 1
scoreboard players operation #tries twine.var = #n twine.var
$function twine:test/near {permille:$(permille)}
