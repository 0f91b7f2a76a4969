# One wolf, sword or light for the piece in hand. Its tag names its kind, its owner and the slot.
function twine:player/load
$data modify storage twine:combat args set value {kind:"$(kind)"}
data modify storage twine:combat args.slot set from storage twine:tmp piece.slot
execute store result storage twine:combat args.id int 1 store result score #owner twine.var run scoreboard players get @s twine+id
data modify storage twine:combat args.owner set from entity @s UUID
function twine:combat/companion/find with storage twine:combat args
