data merge entity @s {PickupDelay:32767s,Age:-32768s}
function twine:status/spore
