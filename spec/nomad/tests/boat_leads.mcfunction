#> N26: a fitted boat keeps its UUID, by which a mob that is tied to it finds it again
# @dummy
summon oak_boat 0.5 64 3 {UUID:[I;2,2,2,2]}
summon pig -3 64 3 {NoAI:1b,leash:{UUID:[I;2,2,2,2]}}
item replace entity @s weapon.mainhand with chest
dummy @s use entity @n[type=oak_boat]
execute as @n[type=pig] on leasher run tag @s add holder
assert entity @e[type=oak_chest_boat,tag=holder,tag=!twine+replaced]
assert entity @e[type=pig,tag=!twine+retied]
