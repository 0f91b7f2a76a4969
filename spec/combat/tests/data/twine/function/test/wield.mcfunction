# An iron sword: 6 damage, 1.6 speed.
scoreboard players set @s twine.difficulty 100
function twine:test/issue {table:"weapon/mainhand",item:"iron_sword"}
$function twine:test/modify {slot:"weapon.mainhand",modifier:"$(modifier)",l:$(l),q:$(q)}
