#> L134: `add 0` locks the trigger to join for a second at most, also while nobody plays
# @dummy
# @timeout 200
await delay 2t
trigger twine.lava_join add 0
await delay 20t
assert entity @s[tag=!twine+lava.waiting,tag=!twine.lava]
trigger twine.lava_join
await entity @s[tag=twine.lava.in]
