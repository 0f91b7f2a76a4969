$execute if entity @s[tag=!it] rotated ~ 0 positioned ^$(left) ^$(up) ^$(ahead) if entity @e[tag=it,distance=..0.1] run tag @s add opener
$execute if entity @s[tag=it] rotated ~ 0 positioned ^$(left) ^$(up) ^$(ahead) run tag @e[tag=twine.tower.actor,distance=..0.1] add target
