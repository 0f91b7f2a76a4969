#> Two rubies and a stick make a Ruby Sword
# A scenario is commands and `assert`s, which `twinec test` runs with no game. The next line gives it a player.
# @dummy
function my_pack:give/ruby
function my_pack:give/ruby
give @s stick
# Each digit is a hotbar slot, and `/` starts the next row of the grid.
sim @s craft 0/0/1
assert items entity @s hotbar.* *[custom_data~{my_pack:{id:"ruby_sword"}}]
