# Stops the wall of `contacts` smouldering.
execute in twine:lava run fill 1044 312 2 1063 326 2 air
execute in twine:lava run kill @e[type=marker,x=0]
