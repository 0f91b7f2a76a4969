# Without an owner a wolf dies with no message.
data remove entity @s Owner
teleport @s ~ -2048 ~
kill @s
