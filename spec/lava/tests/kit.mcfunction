#> L10, L129: the kit is made whole again, holds nothing else, and its tools work more than once
# @dummy
# @timeout 200
function twine:lava/join
await entity @s[tag=twine.lava.in]
clear @s cobblestone 10
clear @s glass
give @s diamond
await delay 20t
assert items entity @s container.* cobblestone[count=64]
assert items entity @s container.* glass[count=64]
assert not items entity @s container.* diamond
assert items entity @s hotbar.0 stone[count=64]

scoreboard players set @s twine.lava.hammer 100
dummy @s selectslot 8
dummy @s use item
await chat "one corner"
sim @s release
function twine:test/lava/place {slot:1,at:"10 33 8"}
function twine:test/lava/place {slot:1,at:"10 34 8"}
assert chat "Filled 2 blocks. Hammer left: 98"
await delay 2t
dummy @s selectslot 8
dummy @s use item
await chat "one corner"
