execute if score @s twine.status.charged matches 160.. run scoreboard players remove @s[scores={twine.charge=1..7}] twine.charge 1
execute unless score @s twine.charge matches 1.. run scoreboard players reset @s twine.status.charged
