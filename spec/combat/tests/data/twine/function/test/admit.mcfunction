execute as @e[tag=queued,limit=15] at @s run function twine:test/admit_one
execute if entity @e[tag=queued] run schedule function twine:test/admit 1t
