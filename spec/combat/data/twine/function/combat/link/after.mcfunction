scoreboard players reset #link_name twine.var
function twine:player/load
execute if score @s twine.link_died matches 1.. if score @s twine.linked matches 1.. run function twine:combat/link/die with storage twine:players current.link
execute if score #sum twine.var matches 0 run scoreboard players reset @s twine.linked
scoreboard players reset @s twine.link_died
