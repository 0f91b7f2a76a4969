#> A right-click with the wand gives Jump Boost
# @dummy
function my_pack:give/wand
dummy @s use item
await data entity @s active_effects[{id:"minecraft:jump_boost"}]
