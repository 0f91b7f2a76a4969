"""Figures for what is newer than minecraft-data, which stops at 26.1.

Each rule is a pattern, the older thing that a match is like, and the figures in which it differs.
A new thing that no rule covers is an error, because a guess from its name can be wrong.
"""

import re
from typing import Any

type Entry = dict[str, Any]
type Rules = list[tuple[str, str, Entry]]

WOOD: Rules = [(r"(?:red|orange|yellow)_poplar_leaves", "oak_leaves", {}), (r"(.*)poplar(.*)", r"\1oak\2", {})]
STONE: Rules = [(r"sulfur_spike", "pointed_dripstone", {}), (r"potent_sulfur", "tuff", {})]
STONE += [(r"(.*)(?:cinnabar|sulfur)(.*)", r"\1tuff\2", {})]

ITEMS: Rules = [
    (r"straw_bed", "white_bed", {"stackSize": 16}),
    (r".*_cushion", "armor_stand", {}),
    (r".*_map", "filled_map", {}),
    (r".*_spawn_egg", "pig_spawn_egg", {}),
    (r"music_disc_.*", "music_disc_cat", {}),
    (r"sulfur_cube_bucket", "cod_bucket", {}),
    (r".*_(slab|stairs)", r"oak_\1", {}),
    (r"red_shrub|shelf_mushroom", "bush", {}),
    *WOOD,
    *STONE,
]
BLOCKS: Rules = [
    (r"straw_bed", "white_bed", {}),
    (r".*_wool_(slab|stairs)", r"oak_\1", {"hardness": 0.8, "resistance": 0.8}),
    (r".*_concrete_(slab|stairs)", r"stone_\1", {"hardness": 1.8, "resistance": 1.8}),
    (r"red_shrub", "bush", {}),
    (r"shelf_mushroom", "red_mushroom", {}),
    *WOOD,
    *STONE,
]


def figures(name: str, known: dict[str, Entry], rules: Rules) -> Entry:
    if name in known:
        return known[name]
    for pattern, like, differences in rules:
        if match := re.fullmatch(pattern, name):
            return known[match.expand(like)] | differences
    raise LookupError(f"`{name}` is new: look it up in the game, and give it a rule in game_facts/newer.py")
