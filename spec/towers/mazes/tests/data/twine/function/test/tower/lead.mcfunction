scoreboard players set #behind t 0
execute if block ~ ~3 ~ ladder if function twine:test/tower/climb run return 0
execute rotated ~90 0 if function twine:test/tower/go run return 0
execute if function twine:test/tower/go run return 0
execute rotated ~-90 0 if function twine:test/tower/go run return 0
execute rotated ~180 0 if function twine:test/tower/go run return 0
