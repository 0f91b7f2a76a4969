#> L4, L7, L8, L9, L10, L51, L70, L76: what a round starts with, and what building costs
# @dummy
# @timeout 600
function twine:lava/join
await entity @s[tag=twine.lava.in]
assert data storage twine:lava map{id:"cube"}
assert entity @s[scores={twine.lava.lives=3,twine.lava.water=2,twine.lava.coins=0}]

# L10: the palette is free, unlimited and drops nothing, and nothing hurts.
assert items entity @s container.* stone
assert items entity @s container.* cobblestone
assert items entity @s container.* bricks
assert items entity @s container.* dirt
assert items entity @s container.* #planks
assert items entity @s container.* #logs
assert items entity @s container.* #leaves
assert items entity @s container.* sand
assert items entity @s container.* gravel
assert items entity @s container.* glass
assert items entity @s container.* obsidian
assert items entity @s container.* #wool
function twine:test/lava/place {slot:1,at:"10 33 8"}
dummy @s mine 9 32 8
dummy @s mine 9 0 8
await delay 1t
assert items entity @s hotbar.0 stone[count=64]
dummy @s drop all
await delay 20t
assert items entity @s hotbar.0 stone[count=64]
execute in twine:lava run assert not entity @e[type=item,x=0]
function twine:test/lava/is {at:"10 33 8",block:"stone"}
function twine:test/lava/is {at:"9 32 8",block:"light"}
damage @s 10 fall
await delay 11t
damage @s 10 drown
await delay 11t
damage @s 10 player_attack
assert data entity @s {Health:20f}
effect give @s hunger 3 255
await delay 300t
assert data entity @s {foodLevel:20}
item replace entity @s hotbar.0 with crafting_table
dummy @s use block 10 34 8
function twine:test/lava/is {at:"10 34 8",block:"light"}

# L8: a latecomer gets lives and a kit, once.
dummy Ann spawn
execute as Ann run function twine:lava/join
await delay 1t
assert entity @a[name=Ann,scores={twine.lava.lives=3,twine.lava.water=2}]
scoreboard players set Ann twine.lava.lives 0
scoreboard players set Ann twine.lava.water 0
execute as Ann run function twine:lava/leave
execute as Ann run function twine:lava/join
await delay 1t
assert entity @a[name=Ann,tag=twine.lava.in,gamemode=adventure,scores={twine.lava.lives=0,twine.lava.water=0}]

# L4, L9: the next round wipes the map and the round's numbers, and keeps the career.
trigger twine.lava_ironman
await delay 1t
scoreboard players set @s twine.lava.score 99
scoreboard players set @s twine.lava.coins 12
function twine:test/lava/go {to:"20 33 5"}
function twine:lava/start
await score #round twine+lava matches 2
function twine:test/lava/is {at:"10 33 8",block:"light"}
function twine:test/lava/is {at:"9 32 8",block:"grass_block"}
execute as @a run function twine:test/lava/stands {at:"8 33 8"}
assert entity @a[name=Ann,gamemode=survival,scores={twine.lava.lives=3,twine.lava.water=2}]
assert not items entity Ann armor.head *
assert entity @s[scores={twine.lava.score=0,twine.lava.iron=0,twine.lava.coins=12}]
