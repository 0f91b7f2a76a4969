# Generates one chunk `#left` times, clearing its ore each time. The raised max_block_modifications allows the fill.
sim chunk generate 0 0
$execute store result score #blocks t run fill 0 $(low) 0 16 $(high) 16 $(host) replace amethyst_block
execute if score #blocks t matches 1.. run scoreboard players add #veins t 1
scoreboard players operation #largest t > #blocks t
scoreboard players remove #left t 1
$execute if score #left t matches 1.. run function twine:test/count_veins {host:"$(host)",low:$(low),high:$(high)}
