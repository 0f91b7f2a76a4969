#> L50, L109, L113, L128: joined doors open together for 80 ticks, and let lava in only then
# @dummy
# @timeout 400
dummy Ghost spawn
execute as @a run function twine:lava/join
await entity @s[tag=twine.lava.in]
function twine:lava/mood/wild
scoreboard players set Ghost twine.lava.lives 0
scoreboard players set @s twine.lava.door 4
function twine:test/lava/room {from:"11 33 8",by:"~2 ~1 ~",wall:"~4 ~3 ~2",block:"bedrock"}
trigger twine.lava_door
await delay 1t
function twine:test/lava/place {slot:1,at:"12 33 8"}
function twine:test/lava/place {slot:3,at:"12 34 8"}
trigger twine.lava_door
await delay 1t
function twine:test/lava/fill {from:"12 35 9",by:"~ ~ ~",block:"light[level=0]"}
function twine:test/lava/place {slot:6,at:"12 35 9"}
function twine:test/lava/place {slot:6,at:"5 33 8"}
function twine:test/lava/place {slot:6,at:"5 34 8"}
assert chat "no doors left"
function twine:test/lava/is {at:"5 34 8",block:"light"}
function twine:test/lava/pour {flood:"ahl",at:"13 34 8"}
await delay 100t
execute in twine:lava positioned 12 33 8 run dummy Ghost use entity @n[type=interaction]
await delay 1t
function twine:test/lava/is {at:"12 33 8",block:"iron_block"}
function twine:test/lava/is {at:"12 34 8",block:"iron_block"}

execute in twine:lava positioned 12 33 8 run dummy @s use entity @n[type=interaction]
await delay 1t
function twine:test/lava/is {at:"12 33 8",block:"light"}
function twine:test/lava/is {at:"12 34 8",block:"light"}
function twine:test/lava/is {at:"12 35 9",block:"iron_block"}
# An open door cannot be knocked out, nor held open.
await delay 9t
execute in twine:lava positioned 12 33 8 run dummy @s attack @n[type=interaction]
await delay 10t
execute in twine:lava positioned 12 33 8 run dummy @s use entity @n[type=interaction]
await delay 60t
function twine:test/lava/is {at:"12 34 8",block:"lava"}
function twine:test/lava/is {at:"11 33 8",block:"lava"}
await delay 1t
function twine:test/lava/is {at:"12 33 8",block:"iron_block"}
function twine:test/lava/is {at:"12 34 8",block:"iron_block"}
function twine:test/lava/go {to:"12 33 8"}
await delay 5t
assert score @s twine.lava.lives matches 3

execute in twine:lava positioned 5 33 8 run dummy @s attack @n[type=interaction]
await delay 1t
function twine:test/lava/is {at:"5 33 8",block:"light"}
execute in twine:lava positioned 5 33 8 run assert not entity @e[type=interaction,distance=..2]
