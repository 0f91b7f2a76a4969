$attribute @s $(attribute) modifier remove twine:combat
$attribute @s $(attribute) modifier add twine:combat $(amount) $(operation)
