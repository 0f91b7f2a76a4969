dummy @p mine ^ ^1 ^1
execute positioned ^ ^ ^2 run function twine:test/tower/search
