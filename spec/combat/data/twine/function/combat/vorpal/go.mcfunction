$execute positioned ~$(x) ~$(y) ~$(z) align y if block ~ ~ ~ #air if block ~ ~1 ~ #air unless block ~ ~-1 ~ #twine:unsafe_footing run return run teleport @s ~ ~ ~
return 0
