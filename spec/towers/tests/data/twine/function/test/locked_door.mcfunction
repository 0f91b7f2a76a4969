setblock 0 63 3 bedrock
$setblock 0 64 3 $(door)[half=lower,facing=south,hinge=right]
$setblock 0 65 3 $(door)[half=upper,facing=south,hinge=right]
