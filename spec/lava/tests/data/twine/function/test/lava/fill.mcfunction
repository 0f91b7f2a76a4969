# Fills the box from `from` to the relative corner `by`, as if the map had been built so.
$execute in twine:lava positioned $(from) run fill ~ ~ ~ $(by) $(block) strict
$execute in twine:lava positioned $(from) positioned ~1024 ~ ~ run fill ~ ~ ~ $(by) $(block) strict
