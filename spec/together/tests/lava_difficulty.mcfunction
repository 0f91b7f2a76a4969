#> C15, L134: a death in the arena does not lower a player's difficulty in the survival world
# @dummy
await delay 2t
scoreboard players set @s twine.playtime 100
scoreboard players set @s twine.difficulty 40
function twine:lava/join
await entity @s[tag=twine.lava.in]
kill @s
await delay 3t
dummy @s respawn
await delay 25t
assert entity @s[tag=!twine.lava,scores={twine.difficulty=40}]
