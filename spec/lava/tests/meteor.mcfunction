#> L13, L17, L18, L19, L28: pluto's warning and its meteor, which costs no life and leaves a hole
# @dummy
# @timeout 1600
function twine:lava/next/pluto
function twine:lava/join
await entity @s[tag=twine.lava.in]
function twine:test/lava/fill {from:"31 45 29",by:"~8 ~5 ~8",block:"stone"}
function twine:test/lava/fill {from:"36 50 33",by:"~ ~ ~",block:"bedrock"}
function twine:test/lava/go {to:"34 51 33"}
await chat "^Look up: a METEOR is about to fall!$"
assert score #time twine+lava matches 1200
await delay 99t
function twine:test/lava/is {at:"35 62 33",block:"light"}
await delay 1t
function twine:test/lava/is {at:"35 62 33",block:"magma_block"}
await delay 55t
function twine:test/lava/is {at:"35 51 33",block:"magma_block"}
function twine:test/lava/is {at:"35 52 33",block:"light"}
await delay 5t
# Two layers of 25 cells go, but for the bedrock.
function twine:test/lava/count {from:"31 45 29",by:"~8 ~5 ~8",block:"light"}
assert score #n t matches 49
function twine:test/lava/count {from:"31 51 29",by:"~8 ~12 ~8",block:"light"}
assert score #n t matches 1053
function twine:test/lava/is {at:"36 50 33",block:"bedrock"}
assert score @s twine.lava.lives matches 3
