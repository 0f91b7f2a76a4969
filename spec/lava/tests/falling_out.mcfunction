#> L10: a fall that began in the arena does no harm at home, also when a command has ended it by a teleport
# @dummy
# @ground
# @timeout 200
function twine:lava/join
await entity @s[tag=twine.lava.in]
execute at @s run teleport @s ~ 250 ~
await delay 25t
assert not data entity @s {fall_distance:0d}
teleport @s 3 66 3
await not entity @s[tag=twine.lava]
await delay 30t
assert data entity @s {Health:20f}
