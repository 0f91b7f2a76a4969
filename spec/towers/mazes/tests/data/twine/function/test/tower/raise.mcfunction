# Builds towers of one type, each on new ground beside the player, until one has a marker that suits `with` and `test`.
# That marker is tagged `it`, the actor that it signals `target`, and whatever signals it `opener`.
scoreboard objectives add t dummy
execute store result score #tries t run scoreboard players add #towers t 1
execute if score #tries t matches 25.. run fail "no tower has such a marker"
kill @e[type=!player]
execute at @s align xz run teleport @s ~96.5 64 0.5
execute at @s run fill ~-15 63 0 ~ 63 0 stone
$execute at @s run place structure twine:tower/$(tower)
kill @e[tag=twine.tower.footing]
$execute as @e[tag=twine.tower.$(with)] at @s $(test) run tag @s add suits
$execute unless entity @e[tag=suits] run return run function twine:test/tower/raise {tower:"$(tower)",with:'$(with)',test:'$(test)'}
scoreboard players reset #towers t
tag @e[tag=suits,sort=random,limit=1] add it
execute at @n[tag=it] as @e[tag=twine.tower,distance=..10] at @s if data entity @s data.link run function twine:test/tower/follow with entity @s data.link
# With `#trim` set, the furnishings that are far from that marker are left out.
execute if score #trim twine.var matches 1 at @n[tag=it] run kill @e[tag=twine.tower.new,tag=!twine.tower.part,tag=!twine.tower.root,distance=24..]
execute at @s run function twine:tower/finish
kill @e[tag=twine.tower.spawner,tag=!it]
