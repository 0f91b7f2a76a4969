# @timeout 300
gamerule mob_griefing false
#> C144, C181: a hidden creeper's cloud makes nobody invisible
function twine:test/scene {biome:"flower_forest",m:0,mob:"creeper",n:1,nbt:{ignited:1b}}
assert data entity @n[tag=t] active_effects[{id:"minecraft:invisibility",duration:-1}]
await not entity @e[tag=t]
summon cow ~ ~ ~ {NoAI:1b}
await delay 30t
assert not data entity @n[type=cow] active_effects
#> C177: a Toxic creeper's cloud gives Weakness II, Blindness, Nausea and Hunger II, for a quarter of their time
function twine:test/scene {biome:"swamp",m:0,mob:"creeper",n:1,nbt:{ignited:1b}}
await not entity @e[tag=t]
summon cow ~ ~ ~ {NoAI:1b}
await data entity @n[type=cow] active_effects
assert data entity @n[type=cow] {active_effects:[{id:"minecraft:weakness",amplifier:1b},{id:"minecraft:blindness"},{id:"minecraft:nausea"},{id:"minecraft:hunger",amplifier:1b}]}
execute store result score #ticks twine.var run data get entity @n[type=cow] active_effects[0].duration
assert score #ticks twine.var matches 150..165
#> C144: uninstalling shows a hidden creeper, which nothing would reveal any more
function twine:test/scene {biome:"flower_forest",m:0,mob:"creeper",n:1,nbt:{}}
function twine:uninstall
assert not data entity @n[tag=t] active_effects
