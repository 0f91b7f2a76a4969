# As `scene`, but the pack sees a few mobs a tick, until none is tagged `queued`.
$function twine:test/set_scene {biome:"$(biome)",m:$(m),mob:"$(mob)",n:$(n),nbt:$(nbt)}
function twine:test/queue
