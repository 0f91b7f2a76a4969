$function twine:test/tower/$(what)
execute store result score #left t run scoreboard players add #done t 1
$execute if score #left t matches ..$(last) run return run function twine:test/tower/repeat {what:"$(what)",last:$(last)}
scoreboard players reset #done t
