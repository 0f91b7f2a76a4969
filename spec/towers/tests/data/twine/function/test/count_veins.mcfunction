# Generates one chunk `#left` times. Each vein is a marker, whose height is noted before it goes.
sim chunk generate 0 0
$execute as @e[type=marker,nbt={data:{twine:{ore:"$(ore)"}}}] run function twine:test/note_vein
kill @e[type=marker]
scoreboard players remove #left t 1
$execute if score #left t matches 1.. run function twine:test/count_veins {ore:"$(ore)"}
