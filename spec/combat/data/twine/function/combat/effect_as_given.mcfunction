$effect give @s $(effect) $(seconds) $(amplifier)
