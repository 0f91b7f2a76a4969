$setblock 0 64 2 $(block)
