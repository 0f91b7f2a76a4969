$execute unless entity @e[tag=twine.tower.root] run setblock $(x) 63 $(z) stone
$execute unless entity @e[tag=twine.tower.root] run sim chunk generate $(x) $(z)
