gamerule mob_drops false
teleport @e[type=!player] ~ -2048 ~
kill @e[type=!player]
gamerule mob_drops true
