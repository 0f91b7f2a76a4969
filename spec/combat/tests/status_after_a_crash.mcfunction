#> C242: the rush goes on, and ends on time, for a player whose file a killed server kept from before it began
# @dummy
# @timeout 200
tag @s add twine.sly_rush
function twine:status/sly_rush
tag @s remove twine+busy
tag @s add twine+seen
sim @s rejoin
await delay 70t
assert entity @s[tag=twine.sly_rush]
await delay 15t
assert entity @s[tag=!twine.sly_rush]
