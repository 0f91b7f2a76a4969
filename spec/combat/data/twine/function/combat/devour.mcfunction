# In hundredths.
scoreboard players operation #cap twine.var *= #10 twine.var
execute if score #bonus twine.var >= #cap twine.var run return fail
scoreboard players operation #bonus twine.var += #step twine.var
data modify storage twine:combat args set value {attribute:"attack_damage"}
data modify storage twine:combat args.slot set from storage twine:tmp piece.slot
execute store result storage twine:combat args.bonus double 0.01 run scoreboard players operation #bonus twine.var < #cap twine.var
function twine:combat/bonus with storage twine:combat args
execute if score #bonus twine.var = #cap twine.var run function twine:combat/satiate with storage twine:combat args
