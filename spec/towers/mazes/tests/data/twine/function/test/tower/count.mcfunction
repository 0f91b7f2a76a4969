$scoreboard players add #$(id) t 1
