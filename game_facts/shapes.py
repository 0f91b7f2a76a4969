"""What entities collide with. Blocks that are alike share one row, named for the first of them."""

import itertools
import json
from typing import Any

from . import newer, packages
from .tables import minecraft_data, row

type Box = list[float]


def written(boxes: list[Box]) -> str:
    return " ".join(",".join(f"{end * 16:g}" for end in box) for box in boxes)


def columns(block: dict[str, Any], shapes: list[str]) -> list[str]:
    """The properties that change the shape, then the shape of each combination, the last property counting fastest."""
    values = {prop["name"]: prop.get("values", ["true", "false"]) for prop in block["states"]}
    states = list(zip(itertools.product(*values.values()), itertools.cycle(shapes)))

    def by_properties(kept: list[int]) -> dict[tuple[str, ...], set[str]]:
        found: dict[tuple[str, ...], set[str]] = {}
        for state, shape in states:
            found.setdefault(tuple(state[index] for index in kept), set()).add(shape)
        return found

    kept = list(range(len(values)))
    for index in range(len(values)):
        others = [each for each in kept if each != index]
        if all(len(alike) == 1 for alike in by_properties(others).values()):
            kept = others
    names = [list(values)[index] for index in kept]
    header = ",".join(f"{name}={'|'.join(map(str, values[name]))}" for name in names)
    return [header, *(alike.pop() for alike in by_properties(kept).values())]


def table(names: list[str]) -> list[str]:
    """A box is its least and greatest corner, in sixteenths. A block that is not listed is a cube."""
    source = json.loads(
        packages.npm(packages.MINECRAFT_DATA, "minecraft-data/data/pc/26.1/")["blockCollisionShapes.json"]
    )
    known, rows = minecraft_data("blocks"), []
    first: dict[tuple[str, ...], str] = {}
    for name in names:
        like = newer.figures(name, known, newer.BLOCKS)
        numbers = source["blocks"][like["name"]]
        numbers = numbers if isinstance(numbers, list) else [numbers]
        own = tuple(columns(like, [written(source["shapes"][str(number)]) for number in numbers]))
        if own != ("", "0,0,0,16,16,16"):
            rows.append(row(name, first[own]) if own in first else row(name, *own))
            first.setdefault(own, name)
    return rows
