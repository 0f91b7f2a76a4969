assert entity @e[tag=t]
$execute as @e[tag=t] run function twine:test/mine {attribute:"$(attribute)",value:$(value)}
