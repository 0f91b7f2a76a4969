# The toll takes the slot's count, so that the two are equal if they would stack.
$execute store result storage twine:scanner toll.count int 1 store result score #count twine.var run data get storage twine:tmp items[{Slot:$(slot)b}].count
$data modify storage twine:scanner toll.Slot set value $(slot)b
execute if score #count twine.var >= #most twine.var run return 0
data modify storage twine:scanner same set from storage twine:scanner toll
$execute store success score #differs twine.var run data modify storage twine:scanner same set from storage twine:tmp items[{Slot:$(slot)b}]
data remove storage twine:scanner same
execute if score #differs twine.var matches 1 run return 0
execute store result storage twine:scanner toll.count int 1 run scoreboard players add #count twine.var 1
$data remove storage twine:tmp items[{Slot:$(slot)b}]
data modify storage twine:tmp items append from storage twine:scanner toll
return 1
