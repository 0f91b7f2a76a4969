scoreboard players reset @s twine.charge
# The bolt's own 5 are in these, since a second hit in the same moment adds nothing.
damage @s[type=player] 15 lightning_bolt
damage @s[type=!player] 35 lightning_bolt
summon lightning_bolt
