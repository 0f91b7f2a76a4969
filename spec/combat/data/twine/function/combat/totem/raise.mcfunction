execute unless entity @e[type=item_display,tag=twine.totem,distance=..12] run summon item_display ~ ~1 ~ {item:{id:"totem_of_undying"},billboard:"vertical",Tags:["twine.totem","twine.companion","smithed.entity","smithed.strict"]}
execute as @n[type=item_display,tag=twine.totem,distance=..12] at @s run function twine:combat/totem/add
