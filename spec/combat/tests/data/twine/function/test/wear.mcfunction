# Iron: 2, 6, 5 or 2 armor.
scoreboard players set @s twine.difficulty 100
$function twine:test/issue {table:"wither_armor/$(slot)",item:"#twine:test/iron"}
$function twine:test/modify {slot:"armor.$(slot)",modifier:"$(modifier)",l:$(l),q:$(q)}
