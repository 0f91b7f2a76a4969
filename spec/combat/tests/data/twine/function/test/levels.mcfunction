# Draws the gear's enchanting level `#left` times, and keeps the least and the greatest.
$function twine:internal/gear/$(gear)/enchant
scoreboard players operation #least twine.var < #levels twine+var
scoreboard players operation #most twine.var > #levels twine+var
scoreboard players remove #left twine.var 1
$execute if score #left twine.var matches 1.. run function twine:test/levels {gear:"$(gear)"}
