#> T83: a plate lights the TNT in the floor, whose blast hurts and leaves a fall trap's hole
#> T159: the walls stand, and give no cover to what is behind them
#> T99, T101: opening a trapped chest sets off its TNT, and the chest spills its contents but drops no chest
# @dummy
# @timeout 600
function twine:test/tower/raise {tower:"cobblestone",with:"sealed",test:'if block ~ ~-1 ~ tnt'}
execute at @n[tag=opener] run function twine:test/tower/stand
execute at @n[tag=it] run setblock ~2 ~2 ~2 cobweb
await delay 55t
assert data entity @s {Health:20f}
await not data entity @s {Health:20f}
execute at @n[tag=it] run assert block ~ ~-1 ~ air
execute at @n[tag=it] run assert block ~ ~-3 ~ air
execute at @n[tag=it] run assert block ~2 ~2 ~2 air
execute at @n[tag=it] run assert not block ~1 ~ ~1 air
await delay 45t
execute at @n[tag=it] run assert block ~ ~-1 ~ cobblestone

function twine:test/tower/raise {tower:"oak",with:"trapped",test:'if block ~ ~-1 ~ tnt'}
effect give @s resistance infinite 4
execute at @n[tag=it] run teleport @s ^ ^-0.5 ^-1
await delay 70t
execute at @n[tag=it] run assert block ~ ~ ~ trapped_chest
execute at @n[tag=it] run dummy @s use block ~ ~ ~
execute at @n[tag=it] run item replace block ~ ~ ~ container.0 with nether_star
await not entity @e[tag=it]
await items entity @s container.* nether_star
await delay 5t
assert not items entity @s container.* trapped_chest
assert not entity @e[type=item,nbt={Item:{id:"minecraft:trapped_chest"}}]

#> T83: TNT that the real plate has lit goes off once, as the trap's own blast
#> T160: a trap whose TNT has been mined does nothing
effect clear @s
effect give @s instant_health 1 5
scoreboard players set #trim twine.var 1
function twine:test/tower/raise {tower:"cobblestone",with:"sealed",test:'if block ~ ~-1 ~ tnt'}
execute at @n[tag=it] run setblock ~ ~-1 ~ air
execute at @n[tag=opener] run function twine:test/tower/stand
await delay 70t
assert data entity @s {Health:20f}
function twine:test/tower/raise {tower:"cobblestone",with:"sealed",test:'if block ~ ~-1 ~ tnt'}
execute at @n[tag=it] run setblock ~ ~-1 ~ air
execute at @n[tag=it] run summon tnt ~ ~-1.5 ~
execute at @n[tag=opener] run function twine:test/tower/stand
await delay 5t
assert not entity @e[type=tnt]
execute at @n[tag=it] run assert block ~ ~-1 ~ cobblestone
await not data entity @s {Health:20f}
