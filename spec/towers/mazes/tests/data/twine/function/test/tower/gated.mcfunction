function twine:test/tower/room
execute unless entity @e[tag=twine.tower.gate] run function twine:test/tower/gated
