scoreboard players remove #copies twine.var 1
execute if score #copies twine.var matches 0 run return 0
execute if entity @s[type=arrow] summon arrow run function twine:combat/archery/stray
execute if entity @s[type=spectral_arrow] summon spectral_arrow run function twine:combat/archery/stray
function twine:combat/archery/copy
