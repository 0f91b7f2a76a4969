$loot replace entity @s $(slot) loot twine:internal/gear/$(table)
$execute unless items entity @s $(slot) $(item) run return run function twine:test/issue {slot:"$(slot)",table:"$(table)",item:"$(item)"}
