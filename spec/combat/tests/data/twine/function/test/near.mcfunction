# Fails if `#found` of `#tries` is more than 4.4 standard deviations from `permille`. At 0 and 1000 it is exact.
$scoreboard players set #permille twine.var $(permille)
scoreboard players operation #tries twine.var *= #permille twine.var
scoreboard players operation #tries twine.var /= #100 twine.var
scoreboard players set #room twine.var 1000
scoreboard players operation #room twine.var -= #permille twine.var
scoreboard players operation #room twine.var *= #tries twine.var
scoreboard players operation #room twine.var /= #5 twine.var
scoreboard players operation #off twine.var = #found twine.var
scoreboard players operation #off twine.var *= #10 twine.var
scoreboard players operation #off twine.var -= #tries twine.var
scoreboard players operation #off twine.var *= #off twine.var
execute if score #off twine.var > #room twine.var run fail ["found ",{score:{name:"#found",objective:"twine.var"}},", expected a tenth of ",{score:{name:"#tries",objective:"twine.var"}}]
