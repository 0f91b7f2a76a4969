# Asserts where one of the executor's entries lies, and its time within a sample's 20 ticks.
$assert score @s twine.stage.$(n).x matches $(x)
$assert score @s twine.stage.$(n).z matches $(z)
$assert score @s twine.stage.$(n).dimension matches 1..
$execute store result score #time twine.var run scoreboard players get @s twine.stage.$(n).time
$scoreboard players remove #time twine.var $(time)
assert score #time twine.var matches -20..20
