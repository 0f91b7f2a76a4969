# It grows long before it would despawn, which it still does if the pack is taken away first.
data merge entity @s {PickupDelay:32767s}
function twine:status/spore
