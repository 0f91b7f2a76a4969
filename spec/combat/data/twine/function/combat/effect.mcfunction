# Gives the effect at the level `#sum`.
$data modify storage twine:combat args set value {effect:"$(effect)",seconds:$(seconds)}
scoreboard players operation #amplifier twine.var = #sum twine.var
execute store result storage twine:combat args.amplifier int 1 run scoreboard players remove #amplifier twine.var 1
function twine:combat/effect_as_given with storage twine:combat args
