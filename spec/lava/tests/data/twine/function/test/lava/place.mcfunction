# Places the block in that hotbar slot, counted from 1.
$dummy @s selectslot $(slot)
$dummy @s use block $(at)
