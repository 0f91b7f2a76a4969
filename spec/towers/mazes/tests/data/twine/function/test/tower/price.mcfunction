$execute unless score #$(id) t matches 1.. run scoreboard players set #$(id).least t 99
$scoreboard players add #$(id) t 1
$scoreboard players operation #$(id).least t < #price t
$scoreboard players operation #$(id).most t > #price t
