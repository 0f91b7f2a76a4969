# Four letters of the item's id tell its material.
$data modify storage twine:combat args.material set string storage twine:tmp worn.$(slot).id 10 14
$execute unless entity @e[tag=twine.$(kind).$(id).$(slot),limit=1] run function twine:combat/$(kind)/summon with storage twine:combat args
$execute as @e[tag=twine.$(kind).$(id).$(slot),limit=1] run function twine:combat/$(kind)/renew
