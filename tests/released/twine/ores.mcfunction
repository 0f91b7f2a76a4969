#> Ore of the first release loses nothing: a buried block, a patch that has its place, and one that nothing has seen
# @dummy
# @timeout 400
gamemode spectator
tp @s 8 200 8
fill 0 -60 0 15 20 15 deepslate
fill 16 -60 0 31 20 15 deepslate
fill 0 30 0 2 32 2 deepslate
execute positioned 1 31 1 run function twine:place/glowing_obsidian
sim chunk generate 0 0
await delay 21t
sim chunk generate 16 0
sim update
tp @s 8 65 8
await not entity @e[type=item_display]
setblock 1 31 1 air destroy
await items entity @e[type=item] contents *[custom_data~{twine:{id:"glowing_obsidian"}}]
tp @s 16 0 8
await delay 41t
tp @s 16 -40 8
await not entity @e[tag=twine.deposit]
assert entity @e[tag=twine.block.glowing_obsidian,x=0,y=-60,z=0,dx=15,dy=80,dz=15]
assert entity @e[tag=twine.block.glowing_obsidian,x=16,y=-60,z=0,dx=15,dy=80,dz=15]
