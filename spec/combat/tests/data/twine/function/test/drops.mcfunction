function twine:test/clear
$execute store result score #left twine.var run scoreboard players set #n twine.var $(n)
$function twine:test/drop {table:"$(table)"}
tag @e[type=item] add t
function twine:test/queue
