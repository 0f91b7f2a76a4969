#> A function gives the painting Dawn
# @dummy
function my_pack:give/painting/dawn
assert items entity @s weapon.mainhand painting[painting/variant="my_pack:dawn"]
