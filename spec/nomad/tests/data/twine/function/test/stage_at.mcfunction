# Asserts the effective stage at a block, and the executor's personal stage there.
$execute positioned $(x) 64 $(z) run forceload add ~ ~
tag @s add asker
$execute positioned $(x) 64 $(z) summon marker run function twine:test/stage_at_marker
tag @s remove asker
$assert score #effective twine.var matches $(effective)
