#> Uninstalling gives loaded mobs their vanilla stats back, and new ones are left alone
scoreboard objectives add t dummy
summon zombie ~ ~ ~ {NoAI:1b}
await delay 1t
function twine:uninstall
summon husk ~ ~ ~ {NoAI:1b}
await delay 2t
execute as @e[type=#zombies] store result score @s t run attribute @s max_health get
assert score @n[type=zombie] t matches 20
assert score @n[type=husk] t matches 20
assert not entity @e[tag=twine.seen]
assert not data entity @n[type=zombie] attributes[].modifiers[{id:"twine:mob/speed/change"}]
