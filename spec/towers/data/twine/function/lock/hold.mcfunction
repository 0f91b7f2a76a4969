# T116. The door stays powered if it is, or the next update would open it again.
data modify storage twine:tmp block set from entity @s data.door
data modify storage twine:tmp block.powered set value "false"
execute if block ~ ~ ~ #doors[powered=true] run data modify storage twine:tmp block.powered set value "true"
scoreboard players set #taken twine+var 0
execute unless block ~ ~ ~ #doors as @e[type=item,distance=..12,sort=nearest] if items entity @s contents #doors run function twine:block/take_drop
function twine:door/write with storage twine:tmp block
