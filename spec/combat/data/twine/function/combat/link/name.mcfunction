# The name goes through macros inside a compound, where the game quotes it.
$execute unless data storage twine:tmp worn.$(slot).components."minecraft:custom_name" run return fail
# Only the first piece with a name links its wearer.
execute if score #link_name twine.var matches 1 run return fail
scoreboard players set #link_name twine.var 1
function twine:player/load
$data modify storage twine:players current.link.key.name set from storage twine:tmp worn.$(slot).components."minecraft:custom_name"
function twine:player/save
execute unless score @s twine.link_died matches 1.. run function twine:combat/link/share with storage twine:players current.link
