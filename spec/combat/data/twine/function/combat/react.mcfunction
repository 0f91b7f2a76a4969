# Each further piece of the same hit raises the level.
execute store result score #now twine.var run time query gametime
execute if score @s twine.react_at = #now twine.var run return run function twine:combat/effect {effect:"absorption",seconds:30}
scoreboard players operation #since twine.var = #now twine.var
scoreboard players operation #since twine.var -= @s twine.react_at
execute if score @s twine.react_at matches 1.. if score #since twine.var matches ..591 run return fail
execute unless data entity @s {AbsorptionAmount:0f} run return fail
scoreboard players operation @s twine.react_at = #now twine.var
function twine:combat/effect {effect:"absorption",seconds:30}
