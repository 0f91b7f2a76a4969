#> L54: a ghost cannot take off the skull, which is all that shows of them, and does not take it home
# @dummy
# @timeout 300
item replace entity @s armor.head with iron_helmet
function twine:lava/join
await entity @s[tag=twine.lava.in]
scoreboard players set @s twine.lava.lives 1
function twine:test/lava/pour {flood:"ahl",at:"8 33 8"}
await score @s twine.lava.lives matches 0
assert items entity @s armor.head skeleton_skull

execute store success score #could twine.var run sim @s lend armor.head
assert items entity @s armor.head skeleton_skull
item replace entity @s weapon.mainhand with golden_helmet
execute store success score #could twine.var run dummy @s use item
assert items entity @s armor.head skeleton_skull

function twine:lava/leave
assert items entity @s armor.head iron_helmet
assert not items entity @s container.* *
