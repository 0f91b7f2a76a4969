#> L51, L52, L53, L54, L57, L66, L102, L103, L110: losing lives, being a ghost, and buying one's way back
# @dummy
# @timeout 3000
dummy Ann spawn
execute as @a run function twine:lava/join
await entity @s[tag=twine.lava.in]
function twine:lava/mood/calm
scoreboard players set @s twine.lava.streak 2
execute as Ann run function twine:test/lava/go {to:"40 33 5"}
# Lava at head height only, at the spawn.
function twine:test/lava/fill {from:"7 33 7",by:"~2 ~2 ~2",block:"glass"}
function twine:test/lava/pour {flood:"ahl",at:"8 34 8"}
await delay 1t
assert chat "Lives left: 2" @s
assert chat "Dummy\\d+ was caught by the flood" Ann
assert score @s twine.lava.streak matches 2
await delay 399t
assert score @s twine.lava.lives matches 2
# At the feet only, elsewhere.
function twine:test/lava/fill {from:"19 33 4",by:"~2 ~ ~2",block:"glass"}
function twine:test/lava/pour {flood:"ahl",at:"20 33 5"}
function twine:test/lava/go {to:"20 33 5"}
await delay 1t
assert score @s twine.lava.lives matches 1
function twine:test/lava/stands {at:"8 33 8"}
await delay 399t
assert score @s twine.lava.lives matches 1
await delay 1t
assert chat "is now a ghost" Ann
assert entity @s[gamemode=adventure,scores={twine.lava.lives=0,twine.lava.streak=0}]
assert items entity @s armor.head skeleton_skull
assert data entity @s active_effects[{id:"minecraft:invisibility"}]
await delay 420t
assert score @s twine.lava.lives matches 0
dummy @s mine 7 33 7
dummy @s use block 5 33 5
function twine:test/lava/is {at:"7 33 7",block:"glass"}
function twine:test/lava/is {at:"5 33 5",block:"light"}
scoreboard players operation @s twine.lava_tp = Ann twine+id
await delay 1t
function twine:test/lava/stands {at:"40 33 5"}
assert score @s twine.lava.teleport matches 0

scoreboard players set @s twine.lava.coins 100
trigger twine.lava_buy_life
await delay 1t
assert entity @s[gamemode=survival,scores={twine.lava.lives=1,twine.lava.coins=90,twine.lava.streak=0}]
assert chat "is back among the living" Ann
function twine:test/lava/stands {at:"8 33 8"}
assert not items entity @s armor.head *
assert not data entity @s active_effects[{id:"minecraft:invisibility"}]
await delay 398t
assert score @s twine.lava.lives matches 1

# Armour lasts 900 ticks from the latest purchase.
trigger twine.lava_buy_armor
await delay 100t
trigger twine.lava_buy_armor
await delay 900t
assert score @s twine.lava.lives matches 1
await delay 1t
assert entity @s[scores={twine.lava.lives=0,twine.lava.coins=30}]

scoreboard players set Ann twine.lava.coins 10
execute as Ann run trigger twine.lava_buy_life
await delay 1t
assert score Ann twine.lava.lives matches 4
execute as Ann run function twine:test/lava/stands {at:"40 33 5"}
