function twine:stage/read
title @s actionbar {translate:"message.twine.diviner.stage",fallback:"Stage %s",with:[{score:{name:"#effective",objective:"twine.var"}}],color:"light_purple"}
