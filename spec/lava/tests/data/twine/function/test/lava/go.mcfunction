$execute in twine:lava run teleport @s $(to)
