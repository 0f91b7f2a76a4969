$summon wolf ~ ~ ~ {Owner:$(owner),Invulnerable:1b,Tags:["twine.wolf.$(id).$(slot)","twine.companion","smithed.entity"],attributes:[{id:"attack_damage",base:4}]}
