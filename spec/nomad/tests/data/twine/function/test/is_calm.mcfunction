tag @e remove target
$execute as @e[type=$(mob)] on target run tag @s add target
assert not entity @e[tag=target]
