#> T133, T134: of 400 top rooms each has a chest or a keeper, on carpets of 12, 3 and 1 in 16
#> T142, T143: a third are shops, or a seventh in the Nether, and a tenth of shops open by night
#> T137: gates are on none at d = 3, on a half at d = 4 and on 6 in 7 at d = 9; a shop's gate keeps its hours
#> T138: in the Nether none is gated
function twine:test/tower/storey {type:"sandstone",site:"overworld",level:3,loot:3}
function twine:test/tower/repeat {what:"room",last:399}
assert score #orange t matches 265..335
assert score #brown t matches 44..106
assert score #red t matches 6..44
assert score #shops t matches 95..171
assert score #night_shops t matches 2..28
scoreboard players operation #shops t += #chests t
assert score #shops t matches 400
assert not score #common_gates t matches 1..
assert score #other_gates t matches 27..82
function twine:test/tower/storey {type:"sandstone",site:"overworld",level:9,loot:3}
function twine:test/tower/repeat {what:"room",last:199}
scoreboard players operation #common_gates t += #other_gates t
assert score #common_gates t matches 151..191
assert score #night_gates t matches 32..83
function twine:test/tower/storey {type:"sandstone",site:"nether",level:9,loot:3}
function twine:test/tower/repeat {what:"room",last:199}
assert score #shops t matches 10..48
assert not score #chest_gates t matches 1..
