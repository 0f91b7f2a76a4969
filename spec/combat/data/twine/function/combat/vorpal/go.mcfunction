$execute positioned ~$(x) ~$(y) ~$(z) align xyz positioned ~0.5 ~ ~0.5 if block ~ ~ ~ #air if block ~ ~1 ~ #air unless block ~ ~-1 ~ #twine:unsafe_footing run return run teleport @s ~ ~ ~
return 0
