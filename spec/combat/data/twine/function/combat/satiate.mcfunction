$data modify storage twine:combat args.name set from storage twine:tmp worn.$(slot).components."minecraft:item_name"
data modify storage twine:combat args.name.extra[0] set value {translate:"modifier.twine.satiated",fallback:"Satiated"}
function twine:combat/rename with storage twine:combat args
