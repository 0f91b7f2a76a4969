"""Writes the small projects of tests/cases as folders, so that the outside validators see every feature.

python .ci/unpack_cases.py DIR
"""

import gzip
import shutil
import struct
import sys
from pathlib import Path

# Any picture of the right shape will do.
PICTURES = {"64x32": next(Path("textures/equipment").glob("*.png"))}
SQUARE = Path("textures/pack.png")
SOUND = Path("starters/content/sounds/forge.ogg")


def empty_template() -> bytes:
    """One with no blocks, since packcheck refuses the palette of an older game, which the game itself upgrades."""

    def field(kind: int, name: str, value: bytes) -> bytes:
        return struct.pack(">bh", kind, len(name)) + name.encode() + value

    fields = [field(3, "DataVersion", struct.pack(">i", 4786)), field(9, "size", struct.pack(">b4i", 3, 3, 1, 1, 1))]
    fields += [field(9, name, bytes(5)) for name in ["palette", "blocks", "entities"]]
    return gzip.compress(field(10, "", b"".join(fields) + b"\0"))


for case in [*Path("tests/cases/build").glob("*.txt"), *Path("tests/cases/features").glob("*.txt")]:
    # What comes before the first file is a comment.
    _, *parts = f"\n{case.read_text('utf-8')}".split("\n--- ")
    for part in ["spec/pack.toml\n[pack]\nid = 't'", *parts]:
        name, body = part.split("\n", 1)
        file = Path(sys.argv[1], case.stem, name)
        file.parent.mkdir(parents=True, exist_ok=True)
        if file.suffix == ".png":
            shutil.copyfile(PICTURES.get(body.strip(), SQUARE), file)
        elif file.suffix == ".ogg":
            shutil.copyfile(SOUND, file)
        elif file.suffix == ".nbt":
            file.write_bytes(empty_template())
        else:
            file.write_text(f"{body}\n", "utf-8")
