# Draws gear for `modify`, until it is that item. In a player's own slot it would roll a modifier at once.
execute unless entity @e[tag=gear] run summon item ~ ~9 ~ {Item:{id:"stone"},Tags:["gear","twine+seen"]}
$loot replace entity @n[tag=gear] contents loot twine:internal/gear/$(table)
$execute unless items entity @n[tag=gear] contents $(item) run return run function twine:test/issue {table:"$(table)",item:"$(item)"}
