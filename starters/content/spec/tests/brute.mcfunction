#> In the badlands, and only there, a zombie can come as a Brute
# @ground
sim luck 0.1 0
fillbiome -8 56 -8 8 72 8 badlands
summon zombie 0 64 0 {NoAI:1b}
summon zombie 40 64 0 {NoAI:1b}
await entity @e[name=Brute,nbt={Health:40f},distance=..2]
assert entity @e[type=zombie,name=!Brute,distance=30..]
