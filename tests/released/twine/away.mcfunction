#> Players who were away during the update find their backpack's items, and get theirs back from the arena
# @timeout 2000
dummy nomad spawn
execute as nomad run function twine:give/small_backpack
dummy nomad use item
await delay 2t
item replace entity @n[type=chest_minecart] container.0 with diamond 7
dummy nomad leave
dummy gamer spawn
give gamer emerald 9
execute as gamer at @s run function twine:lava/join
await entity @a[name=gamer,nbt={Dimension:"twine:lava"}]
dummy gamer leave
await delay 2t
sim update
await delay 50t
sim nomad rejoin
sim gamer rejoin
await delay 25t
dummy nomad use item
await items entity @e[type=chest_minecart] container.* diamond[count=7]
execute as gamer at @s run function twine:lava/leave
await items entity gamer container.* emerald[count=9]
assert data entity gamer {Dimension:"minecraft:overworld"}
