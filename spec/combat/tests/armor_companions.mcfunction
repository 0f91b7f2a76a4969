# @dummy
# @timeout 1000
# @ground
#> C223: a wolf for each piece, which feeding makes strong, and which goes with the piece
function twine:test/undress
await delay 21t
function twine:test/wear {modifier:"canine",slot:"head",l:1,q:1}
function twine:test/wear {modifier:"canine",slot:"feet",l:1,q:1}
await delay 50t
execute store result score #wolves twine.var if entity @e[type=wolf,nbt={Invulnerable:1b}]
assert score #wolves twine.var matches 2
execute as @n[type=wolf] run function twine:test/mine {attribute:"attack_damage",value:4}
data modify entity @n[type=wolf] InLove set value 600
await delay 16t
assert data entity @n[type=wolf] active_effects[{id:"minecraft:strength"}]
clear @s
await delay 21t
assert not entity @e[type=wolf]
#> C235: an iron piece's sword circles at 3 blocks, or 2.25 when sneaking, and deals 4 to foes only
execute at @s run teleport @n[tag=foe] ~3 ~ ~
execute at @s run summon cow ~-3 ~ ~ {NoAI:1b}
function twine:test/wear {modifier:"psychic",slot:"head",l:1,q:1}
await delay 100t
execute at @s positioned ~ ~1 ~ run assert entity @e[type=item_display,distance=2.99..3.01]
execute store result score #health twine.var run data get entity @n[tag=foe] Health
assert score #health twine.var matches 92..96
execute store result score #health twine.var run data get entity @n[type=cow] Health 100
assert score #health twine.var matches 999..1000
dummy @s sneak true
await delay 1t
execute at @s positioned ~ ~1 ~ run assert entity @e[type=item_display,distance=2.24..2.26]
clear @s
await delay 21t
assert not entity @e[type=item_display]
#> C236: a light of 14 follows, glows while they sneak, is 9 in water, and leaves nothing behind
function twine:test/undress
await delay 21t
function twine:test/wear {modifier:"radiant",slot:"head",l:1,q:1}
await delay 20t
execute at @n[type=item_display,nbt={Glowing:1b}] run fill ~ ~ ~ ~ ~ ~ water replace light[level=14]
await delay 4t
execute at @n[type=item_display] run assert block ~ ~ ~ light[level=9,waterlogged=true]
assert entity @e[type=item_display,nbt={Glowing:1b}]
clear @s
await delay 40t
execute store result score #lights twine.var run fill ~-3 ~ ~-3 ~3 ~3 ~3 air replace light
assert score #lights twine.var matches 0
#> C221: with L 1 and 2, a shot becomes 6 arrows
function twine:test/wear {modifier:"archery",slot:"head",l:1,q:1}
function twine:test/wear {modifier:"archery",slot:"feet",l:2,q:1}
await delay 17t
summon arrow ~ ~ ~ {Motion:[1d,0d,0d]}
data modify entity @n[type=arrow] Owner set from entity @s UUID
function twine:tick
execute store result score #arrows twine.var if entity @e[type=arrow]
assert score #arrows twine.var matches 6
execute as @e[type=arrow] store result score @s twine.power run data get entity @s Motion[0] 1000
assert not entity @e[type=arrow,scores={twine.power=..678}]
assert entity @e[type=arrow,nbt=!{Motion:[1d]}]
function twine:test/clear
