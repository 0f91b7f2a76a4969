tag @s remove twine.hiding
tag @s add twine.sly_rush
function twine:status/sly_rush
