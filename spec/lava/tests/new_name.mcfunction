#> L8, L9, L134: a new name keeps the belongings, the career and the round, and whoever takes the old name gets none
# @timeout 300
dummy Ann spawn
give Ann diamond 3
execute as Ann run function twine:lava/join
await entity @a[tag=twine.lava.in]
scoreboard players set Ann twine.lava.coins 50
execute as Ann run trigger twine.lava_buy_life
await delay 1t
sim Ann rename Bea
dummy Ann spawn
await delay 2t
assert items entity Bea hotbar.0 diamond[count=3]
assert not items entity Ann container.* *
execute as @a run trigger twine.lava_join
await entity @a[name=Ann,tag=twine.lava.in]
assert entity @a[name=Bea,tag=twine.lava.in,scores={twine.lava.coins=40,twine.lava.lives=4}]
assert entity @a[name=Ann,scores={twine.lava.coins=0,twine.lava.lives=3}]
