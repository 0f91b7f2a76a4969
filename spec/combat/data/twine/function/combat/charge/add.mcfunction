scoreboard players add @s twine.charge 1
function twine:status/charged
execute if score @s twine.charge matches 9.. unless score @s twine.status.struck matches 0.. run function twine:status/struck
