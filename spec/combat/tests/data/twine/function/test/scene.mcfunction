# As `set_scene`, and lets the pack see the mobs at once.
$function twine:test/set_scene {biome:"$(biome)",m:$(m),mob:"$(mob)",n:$(n),nbt:$(nbt)}
function twine:tick
