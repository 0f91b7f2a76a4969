#> A world of an older format has its private names moved, on players and on other entities, and only once
# @dummy
await delay 2t
summon marker 0 64 5 {Tags:["old","twine.seen","smithed.strict"]}
tag @s add twine.seen
data modify storage twine:meta format set value 2
function #minecraft:load
assert data storage twine:meta {format:3,has_old_names:true}
assert entity @e[tag=old,tag=twine+seen,tag=!twine.seen]
assert entity @s[tag=twine+seen,tag=!twine.seen]
tag @n[tag=old] add twine.seen
await delay 3t
assert entity @e[tag=old,tag=twine.seen]
data remove storage twine:meta has_old_names
