$execute in twine:lava positioned $(at) run function twine:lava/pour/$(flood)
