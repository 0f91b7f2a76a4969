function twine:stage/read
kill @s
