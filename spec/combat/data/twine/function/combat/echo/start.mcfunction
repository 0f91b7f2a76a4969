execute if score @s twine.status.echo matches 0.. run return fail
scoreboard players operation @s twine.echo = #l twine.var
function twine:status/echo
