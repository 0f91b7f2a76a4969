function twine:status/wolf
# A wolf at full health that is fed falls in love.
execute if data entity @s {InLove:0} run return 0
effect give @s strength 60
data modify entity @s InLove set value 0
