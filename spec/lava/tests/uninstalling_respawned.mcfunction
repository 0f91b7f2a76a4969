#> L134: a player who respawned and left at once gets their things back from an uninstalled pack too
# @timeout 200
dummy Ann spawn
give Ann emerald 5
execute as Ann run function twine:lava/join
await entity @a[tag=twine.lava.in]
kill Ann
dummy Ann respawn
dummy Ann leave
function twine:uninstall
sim Ann rejoin
await delay 2t
assert items entity Ann hotbar.0 emerald[count=5]
assert not entity @a[tag=twine.lava]
