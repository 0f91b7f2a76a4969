clear @s
effect clear @s
effect give @s instant_health 1 5
function twine:test/clear
gamerule natural_health_regeneration false
scoreboard players reset @s twine.hurt_at
summon iron_golem ~ ~ ~1 {NoAI:1b,Tags:["foe"]}
