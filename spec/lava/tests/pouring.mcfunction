#> L5, L29: an operator's flood starts only inside the map, and only while a round is played
# @dummy
# @timeout 200
function twine:lava/join
await entity @s[tag=twine.lava.in]
execute positioned 20 40 5 run function twine:lava/pour/ahl
assert not block 20 40 5 lava
function twine:test/lava/is {at:"20 40 5",block:"light"}
function twine:test/lava/pour {flood:"ahl",at:"20 64 5"}
function twine:test/lava/is {at:"20 64 5",block:"barrier"}
function twine:test/lava/pour {flood:"ahl",at:"20 63 5"}
function twine:test/lava/is {at:"20 63 5",block:"lava"}
function twine:test/lava/pour {flood:"meteor",at:"30 50 5"}
function twine:test/lava/is {at:"30 50 5",block:"magma_block"}

function twine:lava/end_phase
function twine:lava/end_phase
function twine:test/lava/pour {flood:"ahl",at:"20 40 5"}
function twine:test/lava/is {at:"20 40 5",block:"light"}
