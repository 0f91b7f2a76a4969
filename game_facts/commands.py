"""The command tree as usage lines: `root<TAB>level<TAB>literal <name:parser:option> [! | -> target]`."""

import json
from collections.abc import Iterator
from typing import Any

from . import packages
from .vanilla import short

LEVELS = {"moderators": 1, "gamemasters": 2, "admins": 3, "owners": 4}


def word(name: str, node: dict[str, Any]) -> str:
    if node["type"] == "literal":
        return name
    options = node.get("properties", {})
    if "min" in options or "max" in options:
        detail = f"{options.get('min', '')}..{options.get('max', '')}"
    else:
        detail = ",".join(short(value) for value in options.values())
    return f"<{name}:{node['parser'].split(':')[1]}{':' * bool(detail)}{detail}>"


def paths(node: dict[str, Any], words: list[str], level: int) -> Iterator[tuple[int, list[str]]]:
    level = max(level, LEVELS.get(node.get("permissions", {}).get("permission", {}).get("level"), 0))
    ending = ["!"] if node.get("executable") else []
    if "redirect" in node:
        ending += ["->", *node["redirect"]]
    elif not ending and not node.get("children"):
        ending = ["->"]  # `run`: any command may follow
    if ending:
        yield level, words + ending
    for name, child in node.get("children", {}).items():
        yield from paths(child, [*words, word(name, child)], level)


def usages(version: str) -> list[str]:
    file = packages.pip(packages.MECHA) / "mecha" / "resources" / f"{version.replace('.', '_')}.json"
    roots = json.loads(file.read_text("utf-8"))["children"]
    return [f"{root}\t{level}\t{' '.join(words)}" for root in roots for level, words in paths(roots[root], [], 0)]
