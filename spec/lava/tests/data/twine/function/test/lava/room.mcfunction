# A sealed room of air from `from` to the relative corner `by`, in walls of `block` that end at `wall`.
$execute in twine:lava positioned $(from) run function twine:test/lava/fill {from:"~-1 ~-1 ~-1",by:"$(wall)",block:"$(block)"}
$function twine:test/lava/fill {from:"$(from)",by:"$(by)",block:"light[level=0]"}
