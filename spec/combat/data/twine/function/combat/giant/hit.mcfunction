# The game counts the hit's damage only after this, so the sweep comes later.
scoreboard players set @s twine.dealt 0
function twine:status/giant
