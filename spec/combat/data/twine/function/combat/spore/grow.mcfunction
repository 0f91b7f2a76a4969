data modify storage twine:combat args set from entity @s Item.components."minecraft:custom_data".twine.spore
execute summon zombie run function twine:combat/spore/grown
kill @s
