function twine:door/read
execute if block ~ ~ ~ #doors[open=false] run data modify storage twine:tmp block.open set value "true"
function twine:door/write with storage twine:tmp block
playsound block.iron_door.open block @a ~ ~ ~
