#> The sword takes 7 of a cow's 10 health, and slows it
# @dummy
summon cow ~1 ~ ~ {NoAI:1b}
function my_pack:give/ruby_sword
await delay 1s
dummy @s attack @n[type=cow]
assert data entity @n[type=cow] {Health:3f,active_effects:[{id:"minecraft:slowness"}]}
