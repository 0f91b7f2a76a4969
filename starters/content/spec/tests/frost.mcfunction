#> Frost II slows what it hits, at level 2 for five seconds
# @dummy
summon cow ~ ~ ~2 {NoAI:1b}
give @s iron_sword
enchant @s my_pack:frost 2
dummy @s attack @n[type=cow]
assert data entity @n[type=cow] active_effects[{id:"minecraft:slowness",amplifier:1b,duration:100}]
