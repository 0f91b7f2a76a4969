execute store result score #husks twine.var if entity @e[type=husk,distance=..128,limit=70]
execute at @p[distance=0..,gamemode=!spectator] store result score #husks twine.var if entity @e[type=husk,distance=..128,limit=70]
