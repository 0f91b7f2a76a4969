teleport @a @s
kill @s
