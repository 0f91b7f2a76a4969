execute unless data storage twine:towers work.villager.Offers.Recipes[0] run return 0
data modify storage twine:test offer set value {id:"emerald"}
data modify storage twine:test offer.id set from storage twine:towers work.villager.Offers.Recipes[0].sell.components."minecraft:custom_data".twine.id
execute store result score #price t run data get storage twine:towers work.villager.Offers.Recipes[0].buy.count
function twine:test/tower/price with storage twine:test offer
data remove storage twine:towers work.villager.Offers.Recipes[0]
function twine:test/tower/offer
