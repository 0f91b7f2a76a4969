execute store success score #was_on twine.var run tag @s remove twine.remembers
execute if score #was_on twine.var matches 0 run tag @s add twine.remembers
playsound block.lever.click block @a ~ ~ ~
function twine:memory_piston/dress
