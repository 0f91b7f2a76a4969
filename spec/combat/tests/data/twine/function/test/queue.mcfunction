tag @e[tag=t] add twine+seen
tag @e[tag=t] add queued
function twine:test/admit
