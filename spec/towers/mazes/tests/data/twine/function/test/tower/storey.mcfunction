# Stands in for a finished storey of a tower, for markers that a scenario summons by the hundred.
scoreboard objectives add t dummy
scoreboard players reset * t
kill @e[type=!player]
$summon marker ~ ~2 ~ {Tags:["twine.tower","twine.tower.storey"],data:{tower:{type:"$(type)",look:"$(type)",site:"$(site)",level:$(level),loot:$(loot)}}}
