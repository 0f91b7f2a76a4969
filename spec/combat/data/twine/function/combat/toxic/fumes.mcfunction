# A creeper's effects become its cloud, with their durations, so these must not be endless.
effect give @s weakness 33 1
effect give @s blindness 33
effect give @s nausea 33
effect give @s hunger 33 1
