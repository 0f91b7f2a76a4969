"""A second opinion on 26.3 JSON, where one bad file can stop a world from opening.

    PYTHONPATH=. python .ci/check_json.py DATAPACK.zip...

Reads every file with the models of vanilla-mcdoc, and fails on any (type, key) pair that vanilla's own files
never use, unless `excused_keys.txt` gives a source for it.
"""

import importlib
import json
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from game_facts import packages, schema, vanilla

VERSION = "26.3"
EXCUSES = Path(__file__).with_name("excused_keys.txt")


def pairs(value: Any) -> Iterator[str]:
    """`Type.key` for each key that a model was given, at any depth."""
    if hasattr(value, "model_fields_set"):
        model = value.__pydantic_generic_metadata__["origin"] or type(value)
        for name in value.model_fields_set:
            field = model.model_fields.get(name)
            key = field and (field.serialization_alias or field.alias)
            yield f"{model.__name__}.{vanilla.short(key or name)}"
            yield from pairs(getattr(value, name, None))
    elif isinstance(value, dict):
        # The keys inside custom data are the pack's own.
        yield from pairs([each for key, each in value.items() if key != "minecraft:custom_data"])
    elif isinstance(value, list | tuple):
        for each in value:
            yield from pairs(each)


def faults(path: str, text: bytes, readers: dict[str, Any], known: set[str]) -> list[str]:
    folder = path.split("/", 2)[2]
    if folder.startswith("tags/"):
        values = json.loads(text)
        return [f"a tag has no key `{key}`" for key in values if key not in ("values", "replace")]
    kinds = [kind for kind in readers if folder.startswith(f"{kind}/")]
    if not kinds:
        return ["there is no model for this folder"]
    try:
        model = readers[max(kinds, key=len)].validate_python(json.loads(text))
    except ValueError as error:
        return [str(error)]
    return [f"vanilla never uses {pair}" for pair in sorted(set(pairs(model)) - known)]


def main() -> int:
    packages.import_models(VERSION)
    adapter = importlib.import_module("pydantic").TypeAdapter
    readers = {kind: adapter(model) for kind, model in schema.root_types(VERSION).items()}
    excused = [line.split() for line in EXCUSES.read_text("utf-8").splitlines() if not line.startswith("#")]
    known = set(pairs(vanilla.data_models())) | {f"{line[0]}.{key}" for line in excused for key in line[1:]}
    found, count = [], 0
    for pack in sys.argv[1:]:
        with zipfile.ZipFile(pack) as archive:
            for path in archive.namelist():
                if path.startswith("data/") and path.endswith(".json"):
                    count += 1
                    found += [f"{pack}: {path}: {each}" for each in faults(path, archive.read(path), readers, known)]
    print(*found, f"{len(found)} findings in {count} files", sep="\n")
    return 1 if found or not count else 0


if __name__ == "__main__":
    sys.exit(main())
