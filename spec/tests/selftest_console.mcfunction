#> The self-test passes from the console, with nobody online and no chunk loaded
# @timeout 200
scoreboard players set #failed twine+var -1
execute positioned 4000 64 0 run function twine:selftest
await not data storage twine:selftest list
assert score #failed twine+var matches 0
assert score #passed twine+var matches 100..
