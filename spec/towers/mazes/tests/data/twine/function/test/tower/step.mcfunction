# It never rests on a plate, as a player would jump a trap, unless a door there is shut.
execute store result score #taken t run scoreboard players add #steps t 1
execute if score #taken t matches 60.. unless entity @e[tag=twine.tower.plate,distance=..0.6] unless block ~ ~-1 ~ #twine:tower/free run return 0
execute if block ~ ~3 ~ ladder if function twine:test/tower/climb run return 0
execute rotated ~90 0 if function twine:test/tower/go run return run execute unless score #waited t matches 1.. at @s run function twine:test/tower/step
execute if function twine:test/tower/go run return run execute unless score #waited t matches 1.. at @s run function twine:test/tower/step
execute rotated ~-90 0 if function twine:test/tower/go run return run execute unless score #waited t matches 1.. at @s run function twine:test/tower/step
execute rotated ~180 0 if function twine:test/tower/go run return run execute unless score #waited t matches 1.. at @s run function twine:test/tower/step
fail "the player is shut in"
