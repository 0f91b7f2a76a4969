execute positioned 2 64 0 run function twine:place/spectrite_ore
dummy @s mine 2 64 0
