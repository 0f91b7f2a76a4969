# Replaces all mobs by `n` new ones, tagged `t`, on stone in that biome.
# Their difficulty is `m`, or with -1, whatever the rules give.
$fillbiome ~-8 ~-4 ~-8 ~8 ~8 ~8 $(biome)
fill ~-4 ~-1 ~-4 ~4 ~-1 ~4 stone
gamerule max_entity_cramming 0
function twine:test/clear
$function twine:difficulty/fix {value:$(m)}
$execute store result score #left twine.var run scoreboard players set #n twine.var $(n)
$data modify storage twine:test mob set value {mob:"$(mob)",nbt:$(nbt)}
data modify storage twine:test mob.nbt merge value {NoAI:1b,Tags:["t"]}
function twine:test/summon with storage twine:test mob
