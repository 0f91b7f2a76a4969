execute if score @s twine.status.health_change matches 0.. run return fail
execute store result score #change twine.var run attribute @s max_health get 5
execute store result score #tenths twine.var run data get entity @s Health 10
scoreboard players operation #change twine.var -= #tenths twine.var
execute if score #change twine.var matches ..-1 run function twine:combat/health/change
