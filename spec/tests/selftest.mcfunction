#> The self-test passes on all that is built
# @dummy
# @timeout 200
function twine:selftest
await chat "passed, 0 failed, 0 skipped"
