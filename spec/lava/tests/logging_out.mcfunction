#> L8, L9: the clock pauses with nobody in the game; a restart and a reload lose nothing, and restore no lives
# @dummy
# @timeout 400
give @s diamond 3
function twine:lava/join
await entity @s[tag=twine.lava.in]
scoreboard players set @s twine.lava.lives 2
scoreboard players set @s twine.lava.water 1
scoreboard players set @s twine.lava.coins 70
scoreboard players set @s twine.lava.experience 600
scoreboard players set @s twine.lava.best 321
scoreboard players set @s twine.lava.wins 4
scoreboard players set @s twine.lava.streak 2
trigger twine.lava_buy_teleport
await score #time twine+lava matches 40
reload
await delay 10t
assert score #time twine+lava matches 50
function twine:test/lava/stands {at:"8 33 8"}

sim restart
await delay 50t
assert entity @s[distance=..1]
assert items entity @s hotbar.0 diamond[count=3]
assert score #time twine+lava matches 50
trigger twine.lava_join
await entity @s[tag=twine.lava.in]
assert score #time twine+lava matches 51
assert entity @s[scores={twine.lava.lives=2,twine.lava.water=1}]

# Under a new name a player has no scores, and the record brings them back.
sim @s rejoin
await not entity @s[tag=twine.lava]
scoreboard players reset @s
await delay 1t
trigger twine.lava_join
await entity @s[tag=twine.lava.in]
assert entity @s[scores={twine.lava.coins=50,twine.lava.experience=600,twine.lava.best=321,twine.lava.wins=4}]
assert entity @s[scores={twine.lava.streak=2,twine.lava.teleport=1}]
