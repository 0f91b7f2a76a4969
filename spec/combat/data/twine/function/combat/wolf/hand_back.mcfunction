# What a player has put on it stays, with its owner if they are online.
data modify storage twine:combat args set value {}
data modify storage twine:combat args.stack set from entity @s equipment.body
item replace entity @s armor.body with air
execute if data storage twine:combat args.stack run function twine:combat/wolf/drop with storage twine:combat args
execute if data entity @s leash run function twine:combat/wolf/drop {stack:{id:"lead"}}
data remove entity @s leash
