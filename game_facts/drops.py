"""What vanilla's blocks and mobs drop, as figures.

A row lists independent drops between tabs. A drop is `first` or `pick` and then its choices between ` ; `:
the first choice whose terms hold, or one by weight. A choice is an item (or `-`) and its terms. Whatever has no
term here becomes `?`, and the simulator reports such a drop as unsupported when it meets one.
"""

import json
from typing import Any

from .vanilla import Files, short, under

type Json = dict[str, Any]

# Only an explosion changes these, and the simulator's explosions break no blocks.
EXPLOSION = {"survives_explosion", "explosion_decay"}


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def kind(node: Json, old_key: str) -> str:
    return short(node["type"] if isinstance(node.get("type"), str) else node[old_key])


def span(value: Any) -> str:
    if isinstance(value, int | float):
        return f"{value:g}..{value:g}"
    return f"{value['min']:g}..{value['max']:g}" if "min" in value else "?"


def modern(about: Json) -> Json:
    """An entity predicate with the keys that it has from 26.2 on."""
    about = {"entity_type" if key == "type" else key: value for key, value in about.items()}
    if specific := about.pop("type_specific", None):
        name = specific.pop("type")
        about[f"type_specific/{'cube_mob' if name == 'slime' else name}"] = specific
    return about


def entity_term(test: Json) -> str:
    who, about = test["entity"], modern(json.loads(short(json.dumps(test["predicate"]))))
    if who == "this" and "vehicle" in about:
        return f"riding={modern(about['vehicle'])['entity_type']}"
    if who == "attacker" and list(about) == ["entity_type"]:
        return f"killer={about['entity_type']}"
    if who == "this" and isinstance(size := about.get("type_specific/cube_mob", {}).get("size"), int | dict):
        return f"size={size}..{size}" if isinstance(size, int) else f"size={size['min']}..128"
    if who == "this" and "sheep/color" in about.get("components", {}):
        return f"unshorn={about['components']['sheep/color']}"
    return "captain" if about.get("type_specific/raider") == {"is_captain": True} else "?"


def condition_terms(test: Json | str) -> list[str]:
    text = json.dumps(test)
    name = "match_tool" if isinstance(test, str) else kind(test, "condition")
    if isinstance(test, str) or name == "match_tool":
        return ["silk" if "silk_touch" in text else "shears" if "shear" in text else "?"]
    match name:
        case "all_of":
            return [term for each in test["terms"] for term in condition_terms(each)]
        case "any_of":
            return ["|".join(term for each in test["terms"] for term in condition_terms(each))]
        case "inverted":
            return [f"!{term}" for each in condition_terms(test["term"]) for term in each.split("|")]
        case "killed_by_player":
            return ["player"]
        case "random_chance":
            return [f"chance={test['chance']}"]
        case "random_chance_with_enchanted_bonus":
            bonus = test["enchanted_chance"]
            return [f"looting_chance={test['unenchanted_chance']},{bonus['base']},{bonus['per_level_above_first']}"]
        case "table_bonus":
            return [f"fortune_chance={','.join(map(str, test['chances']))}"]
        case "block_state_property" | "match_block":
            return [f"state={key},{value}" for key, value in (test.get("properties") or test.get("state", {})).items()]
        case "entity_properties":
            return [entity_term(test)]
        case "damage_source_properties" if "frog" in text:
            return ["killer=frog"]
    return [] if name in EXPLOSION else ["?"]


def conditions(node: Json) -> list[str]:
    tests = listed(node.get("conditions") or node.get("condition"))
    return [term for test in tests for term in condition_terms(test)]


def change_term(change: Json) -> str:
    name, guard = kind(change, "function"), conditions(change)
    if name == "furnace_smelt":
        return "cooked_if_burning"
    if name == "set_count" and not change.get("add") and all(term.startswith("state=") for term in guard):
        return f"count={span(change['count'])}" + "".join(f"@{term}" for term in guard)
    if guard:
        return "?"
    match name:
        case "enchanted_count_increase":
            return f"looting={span(change['count'])},{change.get('limit', 0)}"
        case "apply_bonus":
            figures = [f"{value:g}" for _, value in sorted(change.get("parameters", {}).items())]
            return f"fortune={','.join([short(change['formula']), *figures])}"
        case "limit_count":
            return f"limit={change['limit'].get('min', 0):g}..{change['limit'].get('max', 99):g}"
        case "copy_components":
            return f"keeps={','.join(change.get('include', []))}"
        case "set_potion":
            return f"potion={change['id']}"
    return "?"


def changes(node: Json) -> list[str]:
    steps = listed(node.get("functions") or node.get("modifier"))
    return [change_term(step) for step in steps if kind(step, "function") not in EXPLOSION]


def choices(entry: Json, guard: list[str], after: list[str]) -> list[str]:
    guard, name = guard + conditions(entry), short(entry["type"])
    if name == "alternatives":
        return [choice for child in entry["children"] for choice in choices(child, guard, after)]
    item = {"item": entry.get("name"), "empty": "-"}.get(name, "?")
    if "entities/sheep/" in str(entry.get("value")):
        item = f"{entry['value'].rsplit('/', 1)[1]}_wool"
    weight = [f"weight={entry['weight']}"] if "weight" in entry else []
    return [" ".join([str(item), *weight, *guard, *changes(entry), *after])]


def drop(pool: Json) -> str:
    entries = pool["entries"]
    guard = conditions(pool) + ([] if pool["rolls"] == 1 else ["?"])
    options = [choice for entry in entries for choice in choices(entry, guard, changes(pool))]
    return short(f"{'first' if len(entries) == 1 else 'pick'} {' ; '.join(options)}")


def table(files: Files) -> list[str]:
    return [
        "\t".join([name, *([drop(pool) for pool in file.get("pools", [])] or ["first -"])])
        for name, file in under(files, "loot_table").items()
        if name.startswith(("blocks/", "entities/"))
    ]
