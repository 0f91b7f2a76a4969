# T170. Each floor of a tower has a marker in its middle.
execute positioned ~-8.5 ~-2 ~-8.5 unless entity @e[type=marker,tag=twine.tower.floor,dx=16,dy=4,dz=16] run return fail
execute positioned ~-16.5 ~-0.5 ~-16.5 store success score #is_watched twine.var if entity @a[dx=32,dy=2,dz=32]
execute if score #is_watched twine.var matches 1 if block ~ ~ ~ structure_void run setblock ~ ~ ~ stone_pressure_plate
execute if score #is_watched twine.var matches 0 if block ~ ~ ~ stone_pressure_plate run setblock ~ ~ ~ structure_void
