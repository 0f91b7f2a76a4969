$execute in twine:lava run assert block $(at) $(block)
