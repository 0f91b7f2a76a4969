# Sets #scan: 0 for the placer, 1 for a match, and 2 otherwise.
scoreboard players set #scan twine.var 0
function twine:player/load
execute if score @s twine+id = @n[type=item_display,tag=twine.block,distance=..0.1] twine+placer run return 0
scoreboard players set #scan twine.var 1
execute if entity @e[type=item_display,tag=twine.paid,distance=..0.1] run return 1
data modify storage twine:scanner pair set value [{}, {}]
data modify storage twine:scanner pair[0] set from entity @s SelectedItem
execute as @n[type=item_display,tag=twine.block,distance=..0.1] store result score #matches twine.var run function twine:scanner/compare
data remove storage twine:scanner pair
execute if score #matches twine.var matches 1 run return 1
scoreboard players set #scan twine.var 2
tellraw @s {translate:"message.twine.scanner.no_match",fallback:"That item does not match"}
