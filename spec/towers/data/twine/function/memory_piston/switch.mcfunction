# T173
execute as @e[type=item_display,tag=twine.block.memory_piston,tag=!twine+extended,distance=..0.1] run function twine:memory_piston/flip
