# Puts the player here, on the floor of the block.
execute align xyz run teleport @s ~0.5 ~ ~0.5
