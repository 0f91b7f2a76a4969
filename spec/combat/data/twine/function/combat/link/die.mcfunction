$data modify storage twine:combat links[$(key)].health set value 0
scoreboard players reset @s twine.linked
