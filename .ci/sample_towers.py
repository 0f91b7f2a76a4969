"""Copies a datapack with a sample of its structure templates and pools, for a validator that is slow on thousands.

python .ci/sample_towers.py PACK.zip SAMPLE.zip SEED

Every file stays, so that references resolve. Outside the sample, a template is replaced by the smallest one, and a
pool keeps only its first element.
"""

import json
import random
import sys
from zipfile import ZipFile

SHARE = 1 / 20

source, target, seed = sys.argv[1:]
dice = random.Random(seed)
with ZipFile(source) as pack, ZipFile(target, "w") as sample:
    files = {name: pack.read(name) for name in pack.namelist()}
    smallest = min((data for name, data in files.items() if name.endswith(".nbt")), key=len)
    for name, data in files.items():
        if name.endswith(".nbt") and dice.random() > SHARE:
            sample.writestr(name, smallest)
        elif "/template_pool/" in name and dice.random() > SHARE:
            pool = json.loads(data)
            sample.writestr(name, json.dumps(pool | {"elements": pool["elements"][:1]}))
        else:
            sample.writestr(name, data)
