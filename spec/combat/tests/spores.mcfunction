# @dummy
# @timeout 600
#> C140, C182, C184, C189: two thirds of spores are Normal, and the rest Flowering
function twine:test/crowd {biome:"flower_forest",m:0,mob:"zombie",n:200,nbt:{}}
await not entity @e[tag=queued]
function twine:test/holds {permille:660,slot:"armor.head",item:"azalea_leaves"}
function twine:test/holds {permille:340,slot:"armor.head",item:"flowering_azalea_leaves"}
function twine:test/has {permille:660,path:"{Health:18.75f}"}
function twine:test/has {permille:340,path:"{Health:12.75f}"}
#> C188: fire destroys a spore
function twine:test/scene {biome:"flower_forest",m:0,mob:"zombie",n:1,nbt:{Fire:100s}}
await delay 5t
function twine:test/holds {permille:0,slot:"armor.head",item:"*"}
#> C183: Cherry
function twine:test/scene {biome:"cherry_grove",m:0,mob:"husk",n:1,nbt:{}}
function twine:test/is {attribute:"max_health",value:24.75}
#> C185, C187, C189, C200: the first spore always drops on a player's kill, cannot be picked up, and grows in 160 ticks
damage @n[tag=t] 99 player_attack by @s
fillbiome ~-8 ~-4 ~-8 ~8 ~8 ~8 plains
await delay 158t
assert entity @e[type=item,nbt={Item:{id:"minecraft:cherry_leaves"} }]
assert not entity @e[type=zombie]
await delay 5t
#> C186, C190: an ordinary zombie grows, Cherry in any biome, with a spore that drops at 90%
execute store result score #health twine.var run data get entity @n[type=zombie] Health 100
assert score #health twine.var matches 2474..2475
assert data entity @n[type=zombie] {drop_chances:{head:0.9f},equipment:{head:{id:"minecraft:cherry_leaves"} } }
