$execute rotated $(angle) 0 run teleport @s ^ ^1 ^$(radius) ~ 0
execute at @s positioned ~ ~-1 ~ run function twine:combat/strike with storage twine:combat args
