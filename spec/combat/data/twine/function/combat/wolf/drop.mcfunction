$execute on owner at @s run return run summon item ~ ~ ~ {Item:$(stack)}
$summon item ~ ~ ~ {Item:$(stack),Age:-32768s}
