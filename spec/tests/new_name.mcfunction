#> Players who swap names keep their own scores and records
scoreboard objectives add t dummy
dummy Ann spawn
dummy Bob spawn
await delay 2t
execute as Ann run function twine:player/load
data modify storage twine:players current.note set value "Ann's"
execute as Ann run function twine:player/save
execute as Bob run function twine:player/load
scoreboard players operation #ann t = Ann twine+id
scoreboard players operation #bob t = Bob twine+id
sim Ann rename Cat
dummy Cat leave
sim Bob rename Ann
await delay 2t
sim Cat rejoin
await delay 2t
execute as Ann run function twine:player/load
assert not data storage twine:players current.note
execute as Cat run function twine:player/load
assert data storage twine:players current{note:"Ann's"}
assert score Cat twine+id = #ann t
assert score Ann twine+id = #bob t
