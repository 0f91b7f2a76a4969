execute if entity @s[type=wolf] at @s run function twine:combat/wolf/hand_back
# Without an owner a wolf dies with no message.
data remove entity @s Owner
teleport @s ~ -2048 ~
kill @s
