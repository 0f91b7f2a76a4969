$setblock ~ ~-1 ~ $(id)[half=lower,facing=$(facing),hinge=$(hinge),open=$(open),powered=$(powered)] strict
$setblock ~ ~ ~ $(id)[half=upper,facing=$(facing),hinge=$(hinge),open=$(open),powered=$(powered)] strict
