# Makes rooms until one has a chest on this carpet.
function twine:test/tower/room
$execute if entity @e[tag=twine.tower.chest] if block ~1 ~ ~1 $(carpet)_carpet run return 1
$function twine:test/tower/carpeted {carpet:"$(carpet)"}
