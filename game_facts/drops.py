"""Vanilla's loot tables and trades, as figures. crates/sim/src/logic/vanilla_drops.rs reads them.

A table's row lists independent drops between tabs. A drop is `first` or `pick`, with `*N..M` if it is rolled several
times, and then its choices between ` ; `: the first choice whose terms hold, or one by weight. A choice is what it
gives and its terms. It gives an item, `-`, one of a `#tag`, another `>table`, or a block entity's `@contents`.
A rare test is written `if:name{parameters}`, and a rare change `do:name{parameters}`.
"""

import json
from typing import Any

from .vanilla import Files, short, under

type Json = dict[str, Any]


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def kind(node: Json, old_key: str) -> str:
    return short(node["type"] if isinstance(node.get("type"), str) else node[old_key])


def compact(value: Any) -> str:
    text = short(json.dumps(value, separators=(",", ":"), sort_keys=True))
    if set(text) & set(" |@"):
        raise ValueError(f"{text} holds a separator")
    return text


def rare(prefix: str, node: Json, *left_out: str) -> str:
    parameters = {key: value for key, value in node.items() if key not in ("type", *left_out)}
    return f"{prefix}:{kind(node, left_out[0])}{compact(parameters)}"


def span(value: Any) -> str:
    """`N..M` for an even spread, and `NxP` for N tosses with the chance P."""
    if isinstance(value, int | float):
        return f"{value:g}..{value:g}"
    return f"{value['min']:g}..{value['max']:g}" if "min" in value else f"{value['n']:g}x{value['p']}"


def modern(about: Json) -> Json:
    """An entity predicate with the keys that it has from 26.2 on."""
    about = {"entity_type" if key == "type" else key: value for key, value in about.items()}
    if specific := about.pop("type_specific", None):
        name = specific.pop("type")
        about[f"type_specific/{'cube_mob' if name == 'slime' else name}"] = specific
    return about


def entity_terms(test: Json) -> list[str] | None:
    match test["entity"], modern(json.loads(short(json.dumps(test["predicate"])))):
        case "this", {"vehicle": vehicle, "flags": {"is_baby": True}}:
            return ["baby", f"riding={modern(vehicle)['entity_type']}"]
        case "this", {"vehicle": vehicle, **rest} if not rest:
            return [f"riding={modern(vehicle)['entity_type']}"]
        case "attacker", {"entity_type": killer, **rest} if not rest:
            return [f"killer={killer}"]
        case "this", {"type_specific/cube_mob": {"size": size}}:
            return [f"size={size}..{size}" if isinstance(size, int) else f"size={size['min']}..128"]
        case "this", {"components": {"sheep/color": color}, "type_specific/sheep": {"sheared": False}}:
            return [f"unshorn={color}"]
        case "this", {"type_specific/raider": {"is_captain": True}}:
            return ["captain"]
        case "this", {"predicates": {"villager/variant": types}}:
            return [f"native={','.join(listed(types))}"]
    return None


def condition_terms(test: Json | str) -> list[str]:
    text = json.dumps(test)
    if isinstance(test, str):
        return [{"tool/can_silk_touch": "silk", "tool/can_shear": "shears"}[short(test)]]
    match kind(test, "condition"):
        case "match_tool" if "silk_touch" in text or "shears" in text:
            return ["silk" if "silk_touch" in text else "shears"]
        case "all_of":
            return [term for each in test["terms"] for term in condition_terms(each)]
        case "any_of" if all(len(condition_terms(each)) == 1 for each in test["terms"]):
            return ["|".join(condition_terms(each)[0] for each in test["terms"])]
        case "inverted" if len(inner := condition_terms(test["term"])) == 1:
            return [f"!{term}" for term in inner[0].split("|")]
        case "survives_explosion":
            return ["intact"]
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
        case "entity_properties" if terms := entity_terms(test):
            return terms
    return [rare("if", test, "condition")]


def conditions(node: Json) -> list[str]:
    tests = listed(node.get("conditions") or node.get("condition"))
    return [term for test in tests for term in condition_terms(test)]


def unguarded_term(change: Json) -> str:
    match kind(change, "function"):
        case "explosion_decay":
            return "decays"
        case "set_count":
            return f"{'more' if change.get('add') else 'count'}={span(change['count'])}"
        case "enchanted_count_increase":
            return f"looting={span(change['count'])},{change.get('limit', 0)}"
        case "apply_bonus":
            figures = [f"{value:g}" for _, value in sorted(change.get("parameters", {}).items())]
            return f"fortune={','.join([short(change['formula']), *figures])}"
        case "limit_count":
            return f"limit={change['limit'].get('min', 0):g}..{change['limit'].get('max', 99):g}"
        case "copy_components":
            return f"keeps={','.join(change['include'])}"
        case "set_potion":
            return f"potion={change['id']}"
    return rare("do", change, "function", "condition", "conditions")


def change_term(change: Json) -> str:
    """The change, and after each `@` a term that it waits for."""
    if kind(change, "function") == "furnace_smelt":
        return "cooked_if_burning"
    return "@".join([unguarded_term(change), *conditions(change)])


def changes(node: Json, *keys: str) -> list[str]:
    return [change_term(step) for key in keys or ("functions", "modifier") for step in listed(node.get(key))]


class Tables:
    """Collects the rows. A table that is written out inside another gets a row of its own, `outer~N`."""

    def __init__(self) -> None:
        self.rows: dict[str, str] = {}

    def add(self, name: str, file: Json) -> str:
        self.rows[name] = ""
        drops = [self.drop(name, pool, changes(file)) for pool in file.get("pools", [])]
        self.rows[name] = short("\t".join([name, *(drops or ["first -"])]))
        return name

    def drop(self, table: str, pool: Json, after: list[str]) -> str:
        entries, rolls = pool["entries"], pool["rolls"]
        # The reader settles each term once for the whole drop, which is right only for the pool's own chances.
        if rolls != 1 and any("chance" in term for entry in entries for term in conditions(entry)):
            raise ValueError(f"{table} rolls an entry's chance several times")
        if len(entries) > 1 and any("children" in entry for entry in entries) or pool.get("bonus_rolls"):
            raise ValueError(f"{table} has a pool of a new shape")
        guard, after = conditions(pool), changes(pool) + after
        options = [choice for entry in entries for choice in self.choices(table, entry, guard, after)]
        times = "" if rolls == 1 else f"*{span(rolls)}"
        return f"{'first' if len(entries) == 1 else 'pick'}{times} {' ; '.join(options)}"

    def choices(self, table: str, entry: Json, guard: list[str], after: list[str]) -> list[str]:
        guard = guard + conditions(entry)
        if short(entry["type"]) == "alternatives":
            return [choice for child in entry["children"] for choice in self.choices(table, child, guard, after)]
        odds = [f"{key}={entry[key]}" for key in ("weight", "quality") if key in entry]
        return [" ".join([self.given(table, entry), *odds, *guard, *changes(entry), *after])]

    def given(self, table: str, entry: Json) -> str:
        match short(entry["type"]), entry:
            case "item", {"name": str(name)}:
                return name
            case "empty", _:
                return "-"
            case "dynamic", {"name": name}:
                return f"@{name}"
            case "tag", {"expand": True}:
                return "#" + str(entry.get("items") or entry["name"]).lstrip("#")
            case "loot_table", {"value": str(name)}:
                return f">{name}"
            case "loot_table", {"value": inner}:
                number = sum(name.startswith(f"{table}~") for name in self.rows)
                return f">{self.add(f'{table}~{number}', inner)}"
        raise ValueError(f"{table} has an entry of a new kind")


def table(files: Files) -> list[str]:
    tables = Tables()
    for name, file in under(files, "loot_table").items():
        tables.add(name, file)
    return list(tables.rows.values())


def stack(item: Json | None) -> str:
    """The item, its count, and its components if it has any."""
    if item is None:
        return "-"
    return " ".join([item["id"], f"{item.get('count', 1):g}", *map(compact, listed(item.get("components")))])


def trades(files: Files) -> list[str]:
    """Two prices, the goods, their terms, uses, experience, discount, and the enchantments that double the price."""
    rows = []
    for name, file in under(files, "villager_trade").items():
        terms = [term for test in listed(file.get("merchant_predicate")) for term in condition_terms(test)]
        terms += changes(file, "given_item_modifiers", "given_item_modifier")
        stacks = [stack(file.get(key)) for key in ("wants", "additional_wants", "gives")]
        figures = [
            f"{file.get(key, usual):g}" for key, usual in (("max_uses", 4), ("xp", 1), ("reputation_discount", 0))
        ]
        doubled = file.get("double_trade_price_enchantments", "-")
        rows.append(short("\t".join([name, *stacks, " ".join(terms) or "-", *figures, doubled])))
    return rows
