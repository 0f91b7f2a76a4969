function twine:door/read
data modify entity @s data.door set from storage twine:tmp block
execute store result entity @s Rotation[0] float 1 run data get storage twine:tmp block.yaw
