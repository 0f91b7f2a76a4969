loot replace entity @s contents mine ~ ~-1 ~
data modify storage twine:tmp block.id set from entity @s item.id
kill @s
