$data modify storage twine:combat args.effect set from storage twine:combat args.effects[$(pick)]
