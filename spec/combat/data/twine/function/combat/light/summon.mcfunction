$summon item_display ~ ~1 ~ {item:{id:"glow_ink_sac"},billboard:"center",teleport_duration:2,Tags:["twine.light.$(id).$(slot)","twine.light","twine.companion","smithed.entity","smithed.strict"]}
