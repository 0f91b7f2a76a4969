#> L134: switching the game off in the settings sends its players home, and lets nobody in until it is on again
# @dummy
# @timeout 600
give @s emerald 3
function twine:lava/join
await entity @s[tag=twine.lava.in]
function twine:settings/lava/off
await items entity @s container.* emerald[count=3]
assert data entity @s {Dimension:"minecraft:overworld"}
function twine:lava/join
await delay 40t
assert entity @s[tag=!twine.lava.in,tag=!twine+lava.waiting]
function twine:settings/lava/on
function twine:lava/join
await entity @s[tag=twine.lava.in]
