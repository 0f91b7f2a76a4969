# Asserts what the one mob of a kind has as its target.
tag @e remove target
$execute as @n[type=$(mob)] on target run tag @s add target
$assert entity @e[tag=target,$(test)]
