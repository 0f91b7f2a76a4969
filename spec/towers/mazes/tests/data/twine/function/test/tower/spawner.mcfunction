summon marker ~ ~0.5 ~ {Tags:["trial","twine.tower.new"],data:{kind:"spawner",up:0}}
execute as @n[tag=trial] at @s run function twine:internal/tower/finish
function twine:test/tower/count with entity @n[tag=trial] data
kill @n[tag=trial]
