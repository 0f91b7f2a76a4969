tag @s remove queued
function twine:internal/new_entity
