# Sets #n to the number of such blocks in the box.
scoreboard objectives add t dummy
$execute store result score #n t in twine:lava positioned $(from) run clone ~ ~ ~ $(by) 0 400 0 filtered $(block)
