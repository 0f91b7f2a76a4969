# A killed server keeps the file of a player who had logged out, but not the scores that would have ended these.
execute unless score @s twine.status.health_change matches 0.. run attribute @s max_health modifier remove twine:combat
execute unless score @s twine.status.swift matches 0.. run attribute @s attack_speed modifier remove twine:combat
execute unless score @s twine.status.pierced matches 0.. run attribute @s armor modifier remove twine:combat
execute unless score @s twine.status.sly_rush matches 0.. run tag @s remove twine.sly_rush
