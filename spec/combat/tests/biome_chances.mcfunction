# @timeout 1500
#> C129, C130, C134, C137: Burned
function twine:test/crowd {biome:"desert",m:100,mob:"vindicator",n:200,nbt:{}}
await not entity @e[tag=queued]
function twine:test/holds {permille:400,slot:"weapon.mainhand",item:'*[enchantments~[{enchantments:"fire_aspect"}]]'}
function twine:test/crowd {biome:"desert",m:100,mob:"skeleton",n:200,nbt:{}}
await not entity @e[tag=queued]
function twine:test/holds {permille:410,slot:"weapon.mainhand",item:'*[enchantments~[{enchantments:"flame"}]]'}
function twine:test/crowd {biome:"desert",m:100,mob:"cave_spider",n:200,nbt:{}}
await not entity @e[tag=queued]
function twine:test/has {permille:500,path:'active_effects[{id:"minecraft:fire_resistance",duration:-1}]'}
function twine:test/crowd {biome:"desert",m:100,mob:"phantom",n:200,nbt:{}}
await not entity @e[tag=queued]
function twine:test/has {permille:350,path:"{size:1}"}
await delay 21t
#> C132, C37: a husk at difficulty 50 brings 6.25 on average (worked example 15), and those bring none
function twine:test/scene {biome:"desert",m:50,mob:"husk",n:10,nbt:{}}
await delay 2t
function twine:test/made {mob:"husk",tries:11,permille:568}
assert entity @e[tag=twine.made,distance=1..2]
assert not entity @e[tag=twine.made,distance=..0.9]
#> C133: none come to a crowd, or into a wall
function twine:test/scene {biome:"desert",m:100,mob:"husk",n:70,nbt:{}}
function twine:test/made {mob:"husk",tries:1,permille:0}
fill ~-2 ~ ~-2 ~2 ~ ~2 stone
function twine:test/scene {biome:"desert",m:100,mob:"husk",n:5,nbt:{}}
function twine:test/made {mob:"husk",tries:1,permille:0}
fill ~-2 ~ ~-2 ~2 ~ ~2 air
#> C113, C141, C142, C143, C146, C147: Flowering
function twine:test/crowd {biome:"flower_forest",m:0,mob:"stray",n:100,nbt:{}}
await not entity @e[tag=queued]
function twine:test/odds {permille:150,test:"if entity @s"}
function twine:test/scene {biome:"flower_forest",m:0,mob:"skeleton",n:30,nbt:{}}
execute store result score #found twine.var if entity @e[type=zombie]
assert score #found twine.var matches 48..90
function twine:test/crowd {biome:"lush_caves",m:0,mob:"skeleton",n:100,nbt:{}}
await not entity @e[tag=queued]
function twine:test/made {mob:"zombie",tries:1,permille:850}
function twine:test/crowd {biome:"sunflower_plains",m:0,mob:"enderman",n:200,nbt:{}}
await not entity @e[tag=queued]
function twine:test/made {mob:"slime",tries:1,permille:500}
assert not entity @e[type=slime,nbt=!{Size:2}]
function twine:test/crowd {biome:"sunflower_plains",m:100,mob:"phantom",n:300,nbt:{}}
await not entity @e[tag=queued]
function twine:test/has {permille:175,path:"{size:2}"}
function twine:test/crowd {biome:"sunflower_plains",m:100,mob:"slime",n:300,nbt:{Size:1}}
await not entity @e[tag=queued]
function twine:test/has {permille:247,path:"{Size:1}"}
await delay 21t
#> C148, C149, C40, C152, C154: Growth
function twine:test/crowd {biome:"taiga",m:100,mob:"wither_skeleton",n:200,nbt:{}}
await not entity @e[tag=queued]
function twine:test/holds {permille:815,slot:"armor.legs",item:'*[enchantments~[{enchantments:"projectile_protection"}]]'}
function twine:test/scene {biome:"taiga",m:0,mob:"drowned",n:5,nbt:{}}
function twine:test/made {mob:"skeleton",tries:3,permille:1000}
function twine:test/scene {biome:"taiga",m:0,mob:"zombie_villager",n:1,nbt:{}}
function twine:test/made {mob:"skeleton",tries:3,permille:0}
function twine:test/scene {biome:"taiga",m:0,mob:"cave_spider",n:5,nbt:{}}
function twine:test/made {mob:"cave_spider",tries:1,permille:1000}
function twine:test/crowd {biome:"taiga",m:100,mob:"spider",n:200,nbt:{}}
await not entity @e[tag=queued]
function twine:test/made {mob:"spider",tries:2,permille:800}
function twine:test/scene {biome:"taiga",m:0,mob:"slime",n:2,nbt:{Size:4}}
function twine:test/made {mob:"slime",tries:4,permille:1000}
await delay 21t
#> C157, C158, C161: Mountainous
function twine:test/crowd {biome:"meadow",m:100,mob:"vindicator",n:200,nbt:{}}
await not entity @e[tag=queued]
function twine:test/holds {permille:400,slot:"weapon.mainhand",item:'*[enchantments~[{enchantments:"knockback"}]]'}
function twine:test/crowd {biome:"meadow",m:100,mob:"skeleton",n:200,nbt:{}}
await not entity @e[tag=queued]
function twine:test/holds {permille:360,slot:"weapon.mainhand",item:'*[enchantments~[{enchantments:"punch"}]]'}
function twine:test/crowd {biome:"meadow",m:100,mob:"spider",n:200,nbt:{}}
await not entity @e[tag=queued]
function twine:test/has {permille:400,path:'active_effects[{id:"minecraft:speed",duration:-1}]'}
#> C94, C95, C159: phantoms come 35 blocks up, at night, into air, while insomnia is off
function twine:test/scene {biome:"meadow",m:100,mob:"zombie",n:50,nbt:{}}
function twine:test/made {mob:"phantom",tries:1,permille:0}
time set midnight
function twine:test/crowd {biome:"meadow",m:100,mob:"zombie",n:200,nbt:{}}
await entity @e[type=phantom]
execute positioned ~ ~35 ~ run assert entity @e[type=phantom,distance=..1]
await not entity @e[tag=queued]
function twine:test/made {mob:"phantom",tries:1,permille:400}
setblock ~ ~35 ~ glass
function twine:test/scene {biome:"meadow",m:100,mob:"zombie",n:50,nbt:{}}
function twine:test/made {mob:"phantom",tries:1,permille:0}
setblock ~ ~35 ~ air
gamerule spawn_phantoms true
function twine:test/scene {biome:"meadow",m:100,mob:"zombie",n:50,nbt:{}}
function twine:test/made {mob:"phantom",tries:1,permille:0}
await delay 21t
#> C163, C165, C166, C167: Reef
function twine:test/crowd {biome:"warm_ocean",m:100,mob:"drowned",n:150,nbt:{}}
await not entity @e[tag=queued]
function twine:test/holds {permille:385,slot:"armor.feet",item:'*[enchantments~[{enchantments:"depth_strider"}]]'}
function twine:test/holds {permille:400,slot:"weapon.mainhand",item:"trident"}
function twine:test/made {mob:"guardian",tries:3,permille:450}
function twine:test/made {mob:"drowned",tries:2,permille:600}
#> C191, C193, C195, C197: the Nether's biomes
function twine:test/crowd {biome:"nether_wastes",m:0,mob:"enderman",n:200,nbt:{}}
await not entity @e[tag=queued]
function twine:test/made {mob:"blaze",tries:1,permille:950}
function twine:test/crowd {biome:"soul_sand_valley",m:0,mob:"enderman",n:200,nbt:{}}
await not entity @e[tag=queued]
function twine:test/made {mob:"wither_skeleton",tries:1,permille:900}
function twine:test/crowd {biome:"warped_forest",m:0,mob:"enderman",n:200,nbt:{}}
await not entity @e[tag=queued]
function twine:test/odds {permille:670,test:"if entity @s"}
assert entity @e[type=skeleton]
function twine:test/crowd {biome:"crimson_forest",m:100,mob:"zombified_piglin",n:200,nbt:{}}
await not entity @e[tag=queued]
function twine:test/holds {permille:330,slot:"armor.head",item:"golden_helmet"}
function twine:test/holds {permille:1000,slot:"weapon.mainhand",item:"golden_sword[custom_data]"}
await delay 21t
#> C100, C121, C123, C124, C127: the Dark
fill ~-1 ~-1 ~-1 ~1 ~3 ~1 stone hollow
function twine:test/crowd {biome:"plains",m:100,mob:"zombie",n:300,nbt:{}}
await not entity @e[tag=queued]
function twine:test/holds {permille:165,slot:"weapon.mainhand",item:"#pickaxes"}
function twine:test/has {permille:330,path:"drop_chances{mainhand:0.085f}"}
function twine:test/has {permille:750,path:"drop_chances{chest:0.0425f}"}
function twine:test/made {mob:"zombie",tries:1,permille:250}
function twine:test/crowd {biome:"plains",m:100,mob:"spider",n:300,nbt:{}}
await not entity @e[tag=queued]
function twine:test/has {permille:100,path:'active_effects[{id:"minecraft:invisibility",duration:-1}]'}
function twine:test/crowd {biome:"plains",m:100,mob:"skeleton",n:200,nbt:{}}
await not entity @e[tag=queued]
function twine:test/points {stat:"speed",attribute:"movement_speed",point:2}
assert score #total twine.var matches 1285..1510
function twine:test/points {stat:"toughness",attribute:"armor_toughness",point:300}
# Base 7 under a Cap of 2 has a mean of 1.93; Base 5 would have 1.78.
assert score #total twine.var matches 368..400
