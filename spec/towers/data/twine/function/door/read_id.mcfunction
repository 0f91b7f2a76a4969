loot replace entity @s contents mine ~ ~-1 ~
data modify storage twine:tmp block.id set from entity @s item.id
# Far away, where no sculk hears it.
teleport @s ~ 9999 ~
kill @s
