# The least and the greatest difficulty among the mobs.
scoreboard players set #least twine.var 999
scoreboard players set #most twine.var -999
scoreboard players operation #least twine.var < @e[tag=t] twine.difficulty
scoreboard players operation #most twine.var > @e[tag=t] twine.difficulty
$assert score #least twine.var matches $(least)
$assert score #most twine.var matches $(most)
