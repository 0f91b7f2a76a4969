"""Writes the small projects of tests/cases as folders, so that the outside validators see every feature.

python .ci/unpack_cases.py DIR
"""

import shutil
import sys
from pathlib import Path

# Any picture of the right shape will do.
PICTURES = {"64x32": next(Path("textures/equipment").glob("*.png"))}
SQUARE = Path("textures/pack.png")

for case in [*Path("tests/cases/build").glob("*.txt"), *Path("tests/cases/features").glob("*.txt")]:
    # What comes before the first file is a comment.
    _, *parts = f"\n{case.read_text('utf-8')}".split("\n--- ")
    for part in ["spec/pack.toml\n[pack]\nid = 't'", *parts]:
        name, body = part.split("\n", 1)
        file = Path(sys.argv[1], case.stem, name)
        file.parent.mkdir(parents=True, exist_ok=True)
        if file.suffix == ".png":
            shutil.copyfile(PICTURES.get(body.strip(), SQUARE), file)
        else:
            file.write_text(f"{body}\n", "utf-8")
