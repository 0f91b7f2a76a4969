#> L133, L136: all the tips on request, one every 210 s, and commands as they must be typed
# @dummy
# @timeout 8500
dummy Outsider spawn
function twine:lava/join
await entity @s[tag=twine.lava.in]
trigger twine.lava_tips
await delay 1t
assert chat "^Tip: Every round begins with three lives.$"
assert chat "^Tip: Outlast the flood"
assert chat "^Tip: /trigger twine.lava_money tells you"
assert chat "^Tip: Spend your last life"
assert chat "^Tip: Your first level-up comes at 500"
assert chat "^Tip: Finishing close"
assert chat "^Tip: Need water. Use /trigger twine.lava_water"
assert chat "^Tip: Higher levels .* /trigger twine.lava_inv"
assert chat "^Tip: Careful"
assert chat "^Tip: Finishing above"
assert chat "^Tip: A roomier"
assert chat "^Tip: Stars .* one by 10%, two by 20%, three by 30%.$"
assert chat "^Tip: As a ghost you may /trigger twine.lava_tp"
assert chat "^Tip: Ghosts can get back in with /trigger twine.lava_buy_life"
assert chat "^Tip: Worth trying"
assert chat "^Tip: Teams"
assert chat "^Tip: The thicker"
assert chat "^Tip: These tips"
await delay 1t
await chat "^Tip: " @s
assert not chat "^Tip: " Outsider
assert score #time twine+lava matches 4200
await delay 1t
await chat "^Tip: " @s
assert score #time twine+lava matches 8400
