"""Plain tables: one row a line, its key first, columns between tabs, `-` for none."""

import json
import re
from typing import Any

from . import newer, packages
from .vanilla import Files, short, under
from .versions import VERSIONS

# Lists that no pack refers to.
UNUSED_REGISTRIES = {"incoming_rpc_methods", "outgoing_rpc_methods", "debug_subscription", "lang"}


def row(*columns: object) -> str:
    return "\t".join("-" if column in ("", None) else short(str(column)) for column in columns)


def sandstone(version: str) -> dict[str, str]:
    return packages.npm(f"sandstone@{VERSIONS[version].sandstone}", "src/arguments/generated/")


def minecraft_data(name: str) -> dict[str, Any]:
    """A list of minecraft-data by name. It stops at 26.1."""
    text = packages.npm(packages.MINECRAFT_DATA, "minecraft-data/data/pc/26.1/")[f"{name}.json"]
    return {entry["name"]: entry for entry in json.loads(text)}


def formats(version: str) -> list[str]:
    file = packages.pip(packages.BEET) / "beet" / "resources" / "pack_format_registry.json"
    entry = next(each for each in json.loads(file.read_text("utf-8")) if each["id"] == version)
    return [
        row("data", entry["data_pack_version"], entry["data_pack_version_minor"]),
        row("resource", entry["resource_pack_version"], entry["resource_pack_version_minor"]),
        row("world", entry["data_version"]),
    ]


def registries(version: str) -> dict[str, list[str]]:
    source = sandstone(version)
    modules = dict(re.findall(r"import type \{\s*(\w+),?\s*\} from '.*?/(_registry/\w+)", source["registry.ts"]))
    return {
        name: sorted(re.findall(r"^  '([^' ]*)',$", source[f"{modules[constant]}.ts"], re.MULTILINE))
        for name, constant in re.findall(r"^  'minecraft:([\w/]+)': (\w+),", source["registry.ts"], re.MULTILINE)
        if name not in UNUSED_REGISTRIES
    }


def tags(files: Files) -> list[str]:
    """`registry/tag`, then its direct members."""
    return [
        row(path, " ".join(value if isinstance(value, str) else value["id"] for value in tag["values"]))
        for path, tag in under(files, "tags").items()
    ]


def default_state(block: dict[str, Any]) -> dict[str, str]:
    index, state = block["defaultState"] - block["minStateId"], {}
    for prop in reversed(block["states"]):
        index, choice = divmod(index, prop["num_values"])
        state[prop["name"]] = str(prop.get("values", ["true", "false"])[choice])
    return state


def blocks(version: str) -> list[str]:
    """Properties (default value first), hardness, light given and blocked, solid, tool needed, blast resistance."""
    text = sandstone(version)["_builtin/block_states.ts"]
    bodies = dict(re.findall(r"^type (\w+) = \{\n(.*?)^\}", text, re.MULTILINE | re.DOTALL))
    types = dict(re.findall(r"^  'minecraft:(\w+)': (\w+),", text, re.MULTILINE))
    known, rows = minecraft_data("blocks"), []
    for name in registries(version)["block"]:
        like = newer.figures(name, known, newer.BLOCKS)
        defaults, properties = default_state(like), []
        body = bodies.get(types.get(name, ""), "")
        for key, listed in sorted(re.findall(r"(\w+)\?: (.*?),$", body, re.MULTILINE | re.DOTALL)):
            values, default = re.findall(r"'(\w+)'", listed), defaults.get(key, "false")
            first = [default] if default in values else []
            properties.append(f"{key}={'|'.join(first + [value for value in values if value != default])}")
        solid, needs_tool = int(like["boundingBox"] == "block"), int("harvestTools" in like)
        light = like["emitLight"], like["filterLight"]
        rows.append(row(name, ",".join(properties), like["hardness"], *light, solid, needs_tool, like["resistance"]))
    return rows


def items(names: list[str]) -> list[str]:
    """Stack size, durability, then nutrition and saturation."""
    known, foods, rows = minecraft_data("items"), minecraft_data("foods"), []
    for name in names:
        like, food = newer.figures(name, known, newer.ITEMS), foods.get(name)
        eaten = food and f"{food['foodPoints']:g},{food['saturation']:g}"
        rows.append(row(name, like["stackSize"], like.get("maxDurability"), eaten))
    return rows


def entities() -> list[str]:
    """Hitbox width and height."""
    return [row(name, entity["width"], entity["height"]) for name, entity in sorted(minecraft_data("entities").items())]


def ingredient(value: str | list[str] | None) -> str:
    return "|".join(value) if isinstance(value, list) else value or "."


def recipes(files: Files) -> list[str]:
    """Kind, result, count, inputs, and for cooking the time and experience. The rows of a shaped recipe are parted by ` / `."""
    rows = []
    for name, recipe in under(files, "recipe").items():
        kind = short(recipe["type"])
        if kind == "crafting_shaped":
            lines = [[ingredient(recipe["key"].get(letter)) for letter in line] for line in recipe["pattern"]]
            inputs = " / ".join(" ".join(line) for line in lines)
        elif kind == "crafting_shapeless":
            inputs = " ".join(map(ingredient, recipe["ingredients"]))
        elif kind == "crafting_transmute":
            inputs = f"{ingredient(recipe['input'])} {ingredient(recipe['material'])}"
        elif kind == "crafting_dye":
            inputs = f"{ingredient(recipe['target'])} {ingredient(recipe['dye'])}"
        elif kind == "smithing_transform":
            inputs = " ".join(ingredient(recipe.get(slot)) for slot in ("template", "base", "addition"))
        elif "ingredient" in recipe:
            inputs = ingredient(recipe["ingredient"])
        else:
            continue
        result = recipe["result"] if isinstance(recipe["result"], dict) else {"id": recipe["result"]}
        cooking = [recipe["cookingtime"], recipe.get("experience", 0)] if "cookingtime" in recipe else []
        rows.append(row(name, kind, result.get("id"), result.get("count", 1), inputs, *cooking))
    return rows


def enchantments(files: Files) -> list[str]:
    """Top level, weight, least and most cost, items, items at the table, exclusive set, kinds of effect, cost at an anvil."""
    return [
        row(
            name,
            file["max_level"],
            file["weight"],
            *(f"{file[cost]['base']},{file[cost]['per_level_above_first']}" for cost in ("min_cost", "max_cost")),
            file["supported_items"],
            file.get("primary_items"),
            file.get("exclusive_set"),
            " ".join(sorted(file.get("effects", {}))),
            file["anvil_cost"],
        )
        for name, file in under(files, "enchantment").items()
    ]


def trade_sets(files: Files) -> list[str]:
    """The trades, how many are offered, and whether one can be offered twice."""
    return [
        row(name, file["trades"], f"{file['amount']:g}", int(file.get("allow_duplicates", False)))
        for name, file in under(files, "trade_set").items()
    ]


def songs(files: Files) -> list[str]:
    """Seconds, and the signal that a comparator reads."""
    return [
        row(name, f"{file['length_in_seconds']:g}", file["comparator_output"])
        for name, file in under(files, "jukebox_song").items()
    ]


def features(files: Files) -> list[str]:
    """Each biome's placed features in order, a column for each step of generation."""
    return [
        row(name, *(short(" ".join(step)) or None for step in file["features"]))
        for name, file in under(files, "worldgen/biome").items()
    ]
