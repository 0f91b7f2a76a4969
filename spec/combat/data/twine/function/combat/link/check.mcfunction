data modify storage twine:combat args set from storage twine:tmp piece
function twine:combat/link/name with storage twine:combat args
