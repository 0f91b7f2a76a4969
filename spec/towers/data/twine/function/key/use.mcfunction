function twine:look_at_block {run:"twine:key/found"}
