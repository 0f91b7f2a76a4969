execute if entity @e[type=interaction,distance=..1.5] run dummy @p use entity @n[type=interaction,distance=..1.5]
