summon silverfish ~ ~ ~ {NoAI:1b,Tags:["twine+seen"]}
damage @n[type=silverfish] 99 generic by @s
