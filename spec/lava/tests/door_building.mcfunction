#> L113: a door's hitbox makes way for a player who sneaks and looks at it, so that they can place a block against it
# @dummy
# @timeout 200
function twine:lava/join
await entity @s[tag=twine.lava.in]
scoreboard players set @s twine.lava.door 2
function twine:test/lava/place {slot:6,at:"8 34 11"}
function twine:test/lava/place {slot:6,at:"8 34 6"}
function twine:test/lava/go {to:"8 33 8 0 0"}
dummy @s sneak true
await delay 3t
execute in twine:lava positioned 8 34 11 run assert data entity @n[type=interaction] {width:0f}
execute in twine:lava positioned 8 34 6 run assert data entity @n[type=interaction] {width:1.02f}
dummy @s sneak false
await delay 1t
execute in twine:lava positioned 8 34 11 run assert data entity @n[type=interaction] {width:1.02f,height:1.02f}
