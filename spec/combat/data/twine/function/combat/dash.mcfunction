execute if score #sum twine.var matches 0 run return run scoreboard players reset @s twine.dash
scoreboard players add @s twine.rest 1
execute if predicate twine:sprinting run scoreboard players set @s twine.rest 0
scoreboard players set @s[scores={twine.rest=3..}] twine.dash 0
execute if score @s twine.rest matches 1.. run return fail
execute store result score #sum twine.var run scoreboard players operation @s twine.dash += #sum twine.var
scoreboard players operation #sum twine.var /= #10 twine.var
scoreboard players add #sum twine.var 1
scoreboard players operation #sum twine.var < #5 twine.var
function twine:combat/effect {effect:"speed",seconds:2}
function twine:combat/effect {effect:"hunger",seconds:2}
