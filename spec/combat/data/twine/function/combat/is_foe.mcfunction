# Whether an area attack by the player tagged `twine.wielder` may hurt this entity.
execute if entity @s[type=#twine:spared] run return fail
execute if entity @s[tag=twine.wielder] run return fail
execute if entity @s[tag=smithed.strict] run return fail
# No command can compare two teams. The game spares a player's teammates; a mob on any team is spared by one who has a team.
execute if entity @s[type=!player,team=!] if entity @a[tag=twine.wielder,team=!] run return fail
# By its data, since `on owner` finds only an owner who is online.
execute if entity @s[type=#twine:pets] if data entity @s Owner run return fail
execute store success score #living twine.var run attribute @s max_health get
execute if score #living twine.var matches 0 run return fail
return 1
