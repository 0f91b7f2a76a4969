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
scoreboard objectives add t dummy
execute store success score #bar t run bossbar get twine:lava max
execute in twine:lava store result score #chunks t run forceload query
execute store success score #trigger t run scoreboard objectives add twine.lava_join dummy
assert score #bar t matches 0
assert score #chunks t matches 0
assert score #trigger t matches 1
sim Ann rejoin
await delay 1t
assert items entity Ann hotbar.0 emerald[count=5]
assert entity @a[name=Ann,distance=..1,gamemode=survival]
