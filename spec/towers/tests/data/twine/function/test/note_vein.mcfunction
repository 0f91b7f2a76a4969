scoreboard players add #veins t 1
execute store result score #y t run data get entity @s Pos[1]
scoreboard players operation #lowest t < #y t
scoreboard players operation #highest t > #y t
