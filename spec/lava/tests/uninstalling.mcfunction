#> L134: uninstalling gives players their things back, at once or when they return
# @dummy
# @timeout 200
dummy Ann spawn
give @s diamond 3
give Ann emerald 5
execute as @a run function twine:lava/join
await entity @s[tag=twine.lava.in]
dummy Ann leave
function twine:uninstall
assert items entity @s hotbar.0 diamond[count=3]
assert not items entity @s container.* stone
assert entity @s[distance=..1,tag=!twine.lava]
assert not data storage twine:lava map
sim Ann rejoin
await delay 5t
execute as Ann at @s run function twine:internal/lava/home/restore
assert items entity Ann hotbar.0 emerald[count=5]
assert entity @a[name=Ann,distance=..1,gamemode=survival]
