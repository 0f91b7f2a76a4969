# Asserts how many effects the runner has.
execute store result score #effects twine.var if data entity @s active_effects[]
$assert score #effects twine.var matches $(n)
