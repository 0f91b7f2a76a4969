execute store result score @s twine.hurt_at run time query gametime
tag @s add twine.was_hurt
