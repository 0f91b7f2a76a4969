scoreboard players set #copies twine.var 0
execute on origin if entity @s[tag=twine+wearer] run scoreboard players operation #copies twine.var = @s twine.archery
execute if score #copies twine.var matches 0 run return fail
scoreboard players operation #copies twine.var *= #2 twine.var
data modify storage twine:combat arrow set from entity @s
data remove storage twine:combat arrow.UUID
data modify storage twine:combat arrow.pickup set value 0b
function twine:combat/archery/copy
