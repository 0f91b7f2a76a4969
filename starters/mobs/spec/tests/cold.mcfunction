#> At difficulty 0 a zombie has 16 health, and half as much again in the cold
# A scenario is commands and `assert`s, which `twinec test` runs with no game. The next line gives it a player.
# @dummy
summon zombie ~3 ~ ~ {NoAI:1b,Tags:["plain"]}
await data entity @n[tag=plain] {Health:16f}
fillbiome ~-8 ~-8 ~-8 ~8 ~8 ~8 snowy_plains
summon zombie ~3 ~ ~ {NoAI:1b,Tags:["cold"]}
await data entity @n[tag=cold] {Health:24f}
