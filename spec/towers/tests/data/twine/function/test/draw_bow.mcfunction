fill -2 63 12 2 67 14 dirt
dummy @s use item
