# Four letters of the item's id tell its material.
$data modify storage twine:combat args.material set string storage twine:tmp worn.$(slot).id 10 14
# One that was left far behind, or in another dimension, is not renewed.
$execute unless entity @n[tag=twine.$(kind).$(id).$(slot),distance=..64] run function twine:combat/$(kind)/summon with storage twine:combat args
$execute as @n[tag=twine.$(kind).$(id).$(slot),distance=..64] run function twine:combat/$(kind)/renew
