$setblock 0 64 3 dropper[facing=south,triggered=$(on)]
