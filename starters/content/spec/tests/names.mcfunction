#> An item's name is a key that the German file translates, with English to fall back on
# @dummy
function my_pack:give/tin_ingot
assert items entity @s hotbar.0 *[item_name={translate:"item.my_pack.tin_ingot",fallback:"Tin Ingot"}]
