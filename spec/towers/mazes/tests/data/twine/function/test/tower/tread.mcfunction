scoreboard players add #trodden t 1
tag @n[tag=twine.tower.plate,tag=!trodden] add trodden
