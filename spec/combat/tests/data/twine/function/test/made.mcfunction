# Each mob had `tries` chances to make one.
$execute store result score #found twine.var if entity @e[type=$(mob),tag=twine.made]
$scoreboard players set #tries twine.var $(tries)
scoreboard players operation #tries twine.var *= #n twine.var
$function twine:test/near {permille:$(permille)}
