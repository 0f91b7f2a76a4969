execute at @s unless dimension twine:lava run fail "not in the arena"
$execute in twine:lava positioned $(at) run assert entity @s[distance=..0.1]
