# The shared health is in tenths. Each player adds what they have gained or lost since their last check.
execute store result score #tenths twine.var run data get entity @s Health 10.001
$execute store result score #shared twine.var run data get storage twine:combat links[$(key)].health
$execute store result score #stale twine.var run data get storage twine:combat links[$(key)].at -1
scoreboard players operation #stale twine.var += #now twine.var
$execute unless data storage twine:combat links[$(key)] run scoreboard players set #stale twine.var 99
execute if score #stale twine.var matches 41.. store result score @s twine.linked run scoreboard players operation #shared twine.var = #tenths twine.var
execute if score #shared twine.var matches ..0 unless score @s twine.linked matches 1.. run return fail
execute unless score @s twine.linked matches 1.. run scoreboard players operation @s twine.linked = #tenths twine.var
scoreboard players operation #change twine.var = #tenths twine.var
scoreboard players operation #change twine.var -= @s twine.linked
execute if score #shared twine.var matches 1.. run scoreboard players operation #shared twine.var += #change twine.var
$execute store result storage twine:combat links[$(key)].health int 1 store result score #change twine.var run scoreboard players get #shared twine.var
$execute store result storage twine:combat links[$(key)].at int 1 run scoreboard players get #now twine.var
scoreboard players operation @s twine.linked = #shared twine.var
scoreboard players operation #change twine.var -= #tenths twine.var
execute if score #change twine.var matches 0 run return 0
function twine:combat/health/change
scoreboard players operation @s twine.linked = @s twine.target
