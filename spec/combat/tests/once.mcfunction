#> C32: a new mob is processed once, and is then at its full new health
#> C33: a mob that another pack has tagged smithed.entity is left alone
scoreboard objectives add t dummy
scoreboard players set #difficulty twine.var 100
summon hoglin ~ ~ ~ {NoAI:1b,IsImmuneToZombification:1b}
summon creeper ~ ~ ~ {NoAI:1b,Tags:["smithed.entity"]}
await delay 1t
execute store result score #health t run data get entity @n[type=hoglin] Health
assert score #health t matches 60
damage @n[type=hoglin] 10 out_of_world
function twine:load
await delay 20t
assert data entity @n[type=hoglin] {Health:50f}
assert data entity @n[type=creeper] {Health:20f}
