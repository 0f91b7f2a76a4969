# C220: the variables that the pieces' checks go by.
execute store result score #now twine.var run time query gametime
scoreboard players operation #calm twine.var = #now twine.var
scoreboard players operation #calm twine.var -= @s twine.hurt_at
execute store success score #safe twine.var unless score #calm twine.var matches 0..79
execute unless score @s twine.hurt_at matches 1.. run scoreboard players set #safe twine.var 1
execute store success score #hurt twine.var run tag @s remove twine.was_hurt
execute store result score #taken twine.var run scoreboard players operation @s twine.taken *= #hurt twine.var
scoreboard players set @s twine.taken 0
# Negated, so that health is rounded up.
execute store result score #health twine.var run data get entity @s Health -1
scoreboard players operation #health twine.var *= #-1 twine.var
execute store result score #half twine.var run attribute @s max_health get 0.5
execute store success score #low twine.var if score #health twine.var <= #half twine.var
execute store success score #went_low twine.var if score #low twine.var matches 1 if entity @s[tag=!twine.low]
execute if score #low twine.var matches 1 run tag @s add twine.low
execute if score #low twine.var matches 0 run tag @s remove twine.low
execute if entity @s[tag=twine.hiding] unless predicate twine:sneaking run function twine:combat/stand_up
