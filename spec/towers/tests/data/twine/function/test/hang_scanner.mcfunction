setblock 0 65 3 stone
$function twine:give/$(item)
dummy @s use block 0 65 3 up
assert items entity @s weapon.mainhand *
dummy @s use block 0 65 3 north
assert block 0 65 2 tripwire_hook[facing=north,powered=false]
dummy @s use entity @n[type=interaction]
dummy @s use entity @n[type=chest_minecart]
