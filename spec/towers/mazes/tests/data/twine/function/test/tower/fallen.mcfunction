# A player who knows a trap jumps it. The bot cannot, so the trap's plates are taken away.
scoreboard players add #fell t 1
scoreboard players set #at_ladder t 0
execute at @n[tag=bot] run kill @e[tag=twine.tower.plate,distance=..2.5]
execute align xyz run teleport @n[tag=bot] ~0.5 ~ ~0.5
