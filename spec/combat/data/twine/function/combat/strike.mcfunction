$execute as @e[distance=..$(reach)] if function twine:combat/is_foe run damage @s $(damage) mob_attack by @p[tag=twine.wielder]
