#> A backpack that the spec does not have hands its stacks back, whether it holds them or world format 1 kept them
# @dummy
# @timeout 200
data modify storage twine:bags all set value [{a:1,b:2,first:[{Slot:3b,id:"minecraft:emerald",count:5}],second:[]}]
reload
await data storage twine:bags all[{mirrored:1b}]
sim upgrade
await delay 2t
await not data storage twine:bags queue
give @s stick[custom_data={twine:{id:"sack"}},custom_model_data={colors:[1,2]}]
give @s stick[custom_data={twine:{id:"sack"}},custom_model_data={colors:[3,4],strings:["twine:backpack"]},container=[{slot:0,item:{id:"diamond",count:7}}]]
await items entity @s container.* diamond[count=7]
await items entity @s container.* emerald[count=5]
assert not items entity @s container.* stick[container~{items:{size:{min:1}}}]
