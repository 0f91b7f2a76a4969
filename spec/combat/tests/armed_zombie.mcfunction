#> C48: a zombie with anything in either hand scores no attack damage
scoreboard objectives add t dummy
scoreboard players set #difficulty twine.var 100
summon zombie ~ ~ ~ {NoAI:1b,Tags:["main"],equipment:{mainhand:{id:"stick"}}}
summon zombie ~ ~ ~ {NoAI:1b,Tags:["off"],equipment:{offhand:{id:"stick"}}}
summon zombie ~ ~ ~ {NoAI:1b,Tags:["bare"]}
await delay 1t
execute as @e[type=zombie] store result score @s t run attribute @s attack_damage get 10
assert score @n[tag=main] t matches 15
assert score @n[tag=off] t matches 15
assert score @n[tag=bare] t matches 50
