# To a ten-thousandth.
$data modify storage twine:test value set value $(value)
execute store result score #wanted twine.var run data get storage twine:test value 10000
$execute store result score #off twine.var store result score #found twine.var run attribute @s $(attribute) get 10000
scoreboard players operation #off twine.var -= #wanted twine.var
execute unless score #off twine.var matches -1..1 run assert score #found twine.var = #wanted twine.var
