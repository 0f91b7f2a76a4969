# Rolls the offers of `twine:test keeper` again, at the tier last looked up, and counts each item by its price.
data remove storage twine:towers work.villager.Offers
function twine:internal/tower/vendor/hire with storage twine:test keeper
function twine:test/tower/offer
