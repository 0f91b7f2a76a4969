# The last stage has no end. Others end on a sample, so whole seconds say enough.
$scoreboard players operation #stage twine.var = #$(whose) twine.var
$execute store result storage twine:diviner seconds int 0.05 run scoreboard players get #$(whose)_left twine.var
execute store result score #seconds twine.var run data get storage twine:diviner seconds
data remove storage twine:diviner seconds
$execute if score #stage twine.var matches 6 run return run tellraw @s {translate:"message.twine.diviner.$(whose)_last",fallback:"$(label) stage: %s, the last",with:[{score:{name:"#stage",objective:"twine.var"}}]}
$tellraw @s {translate:"message.twine.diviner.$(whose)",fallback:"$(label) stage: %s, for %s more seconds here",with:[{score:{name:"#stage",objective:"twine.var"}},{score:{name:"#seconds",objective:"twine.var"}}]}
