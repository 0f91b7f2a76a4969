#> A new mob takes the closest player's difficulty
# @dummy
function my_pack:difficulty/set {value:60}
summon skeleton ~3 ~ ~ {NoAI:1b}
await score @n[type=skeleton] my_pack.difficulty matches 60
