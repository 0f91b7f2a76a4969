function twine:status/light
scoreboard players operation @s twine.owner = #owner twine.var
