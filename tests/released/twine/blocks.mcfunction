#> Blocks of the first release keep their shape on a new base, follow a far piston, and hold their door shut
# @dummy
execute positioned 60 64 0 rotated -90 0 run function twine:place/mycelium_stairs
execute positioned 60 64 5 run function twine:place/spectrite_block
setblock 60 64 9 oak_door[half=lower]
setblock 60 65 9 oak_door[half=upper]
execute positioned 60 65 9 run function twine:place/oak_lock
sim update
await delay 3t
assert block 60 64 0 warped_stairs[facing=east,half=bottom]
setblock 59 64 5 piston[facing=east]
sim piston 59 64 5 extend
await delay 4t
setblock 61 64 5 air destroy
setblock 60 65 9 air destroy
await delay 2t
assert items entity @e[type=item] contents *[custom_data~{twine:{id:"spectrite_block"}}]
assert block 60 65 9 oak_door
execute store result score #handles twine.var if entity @e[type=interaction]
assert score #handles twine.var matches 1
