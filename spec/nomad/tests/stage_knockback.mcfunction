#> N56, N57: at stage 5 monsters have full knockback resistance, and animals none
#> N43: a mob follows its own chunk's stage, and loses the effect within 100 ticks of the stage dropping
# @dummy
# @timeout 600
# @ground
scoreboard objectives add t dummy
gamemode creative
scoreboard players set #off.mobs twine.var 1
forceload add 256 0 272 0
await delay 1t
summon skeleton 270 64 0 {Tags:["in"]}
summon skeleton 273 64 0 {Tags:["out"]}
summon cow 5 64 0
function twine:stage/set {stage:5}
await delay 100t
execute store result score #value t run attribute @n[tag=in] knockback_resistance get
assert score #value t matches 1
execute store result score #value t run attribute @n[tag=out] knockback_resistance get
assert score #value t matches 0
execute store result score #value t run attribute @n[type=cow] knockback_resistance get
assert score #value t matches 0
execute store result score #value t run attribute @n[tag=in] attack_knockback get
assert score #value t matches 0
#> N57: so have the slimes that a larger one splits into
summon slime 9 64 0 {Size:1}
await delay 80t
kill @e[type=slime]
await delay 110t
execute store result score #value t run attribute @n[type=slime] knockback_resistance get
assert score #value t matches 1
dummy @s leave
await delay 100t
execute store result score #value t run attribute @n[tag=in] knockback_resistance get
assert score #value t matches 0
