#> L1, L61, L68, L70: a winner who leaves or logs out before their shelter is measured is paid once, without its air
# @dummy
# @timeout 200
dummy Ann spawn
execute as @a run function twine:lava/join
await entity @s[tag=twine.lava.in]
execute as @a run function twine:test/lava/go {to:"40 33 5"}
function twine:lava/end_phase
function twine:lava/end_phase
function twine:lava/leave
sim Ann rejoin
await delay 2t
execute as @a run function twine:lava/join
await entity @s[tag=twine.lava.in]
await score #scoring twine+lava matches 0
function twine:lava/leave
execute as @a run assert entity @s[scores={twine.lava.wins=1,twine.lava.coins=30,twine.lava.experience=210}]
