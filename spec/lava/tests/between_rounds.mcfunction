#> L4, L5, L58, L75: after the end nobody builds, a level is announced, and players wait beside the arena
# @dummy
# @timeout 600
dummy Ann spawn
function twine:lava/join
await entity @s[tag=twine.lava.in]
function twine:lava/next/cube
function twine:lava/end_phase
function twine:lava/end_phase
assert chat "too near the spawn"
assert entity @s[gamemode=adventure]
await chat "Nobody wins"
await chat "The next map is Cube"
execute in twine:lava run assert not entity @a[x=0,y=0,z=0,dx=47,dy=63,dz=47]
assert entity @s[gamemode=adventure]

# Whoever thinks better of it while the map is built keeps out of the round.
execute as Ann run function twine:lava/join
await delay 1t
execute as Ann run function twine:lava/leave
await chat "A new round on Cube"
assert entity @s[gamemode=survival]
assert entity @a[name=Ann,tag=!twine.lava.in,distance=..1]

scoreboard players set @s twine.lava.experience 499
function twine:test/lava/room {from:"20 40 2",by:"~ ~1 ~",wall:"~2 ~3 ~2",block:"bedrock"}
function twine:test/lava/go {to:"20 40 2"}
function twine:lava/end_phase
function twine:lava/end_phase
await chat "has reached level 2"
