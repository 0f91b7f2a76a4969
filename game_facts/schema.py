"""Which keys and value types each kind of file has, as a graph of numbered nodes.

The first line maps root names to nodes; node N is on line N + 2. crates/game/src/schema/ reads them.
"""

import enum
import importlib
import json
import types
import typing
from typing import Any

from .vanilla import short, unmodelled_keys
from .versions import is_before

type Node = list[Any]

# Root name -> model, for what is not a model class with a folder of its own.
ROOTS = {
    "predicate": "data.predicate.Predicate",
    "item_modifier": "data.item_modifier.ItemModifierRoot",
    "modifier_argument": "data.item_modifier.ItemModifierArgument",
    "recipe": "data.recipe.Recipe",
    "dialog": "data.dialog.Dialog",
    "test_instance": "data.gametest.TestInstance",
    "test_environment": "data.gametest.test_environment.TestEnvironment",
    "enchantment_provider": "data.enchantment.provider.EnchantmentProvider",
    "worldgen/feature": "data.worldgen.feature.ConfiguredFeature",
    "worldgen/carver": "data.worldgen.carver.ConfiguredCarver",
    "worldgen/structure": "data.worldgen.structure.Structure",
    "context_int_provider": "data.number_provider.IntNumberProvider",
    "context_float_provider": "data.number_provider.FloatNumberProvider",
    "slot_source": "data.slot_source.SlotSource",
    "worldgen/processor_list": "data.worldgen.processor_list.ProcessorList",
    "block_definition": "assets.block_state_definition.BlockStateDefinition",
    "lang": "assets.lang.Lang",
    "sounds": "assets.sounds.Sounds",
    "text": "util.text.Text",
    "components": "world.component.DataComponentPatch",
    "component_tests": "world.component.DataComponentPredicate",
    "entity": "world.entity.AnyEntity",
    "block_entity": "world.block.BlockEntityData",
}
# Root name -> the version that brought it, and its name before that, if it had one.
SINCE = {
    "context_int_provider": ("26.3", None),
    "context_float_provider": ("26.3", None),
    "slot_source": ("26.3", None),
    "worldgen/feature": ("26.3", "worldgen/configured_feature"),
    "worldgen/carver": ("26.3", "worldgen/configured_carver"),
}
# The models of noise settings disagree with vanilla's own files, so those files are only read as JSON.
UNCHECKED = ("worldgen/density_function", "worldgen/material_", "worldgen/noise", "lang/", "shader")
# The models give these only their `type`.
UNKNOWN_KEYS = {"IntProvider", "FloatProvider", "HeightProvider"}
# Types that the checks treat in a way of their own.
NAMED = {"Text", "BlockState", "FullBlockState", "DataComponentPatch", "DataComponentExactPredicate", "AnyEntity"}
NAMED |= {"EntitySubPredicateMap", "CustomData"}


class Graph:
    """Numbers the nodes, sharing those that are equal."""

    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self.by_type: dict[Any, int] = {}
        self.by_text: dict[str, int] = {}
        self.unmodelled = unmodelled_keys()

    def add(self, node: Node) -> int:
        index = self.by_text.setdefault(json.dumps(node), len(self.nodes))
        if index == len(self.nodes):
            self.nodes.append(node)
        return index

    def of(self, hint: Any, bound: dict[Any, int] | None = None) -> int:
        """The node for a type hint; `bound` gives the nodes of its type variables."""
        bound = bound or {}
        if isinstance(hint, typing.TypeVar):
            return bound.get(hint, self.add(["any"]))
        origin, arguments = typing.get_origin(hint) or hint, typing.get_args(hint)
        if generic := getattr(hint, "__pydantic_generic_metadata__", None):
            origin, arguments = generic["origin"] or hint, generic["args"]
        if not isinstance(origin, typing.TypeAliasType) and not hasattr(origin, "model_fields"):
            return self.add(self.plain(hint, bound))
        given = tuple(self.of(argument, bound) for argument in arguments)
        if (origin, given) not in self.by_type:
            # Reserved before it is filled in, because types refer to themselves.
            index = self.by_type[origin, given] = len(self.nodes)
            self.nodes.append(["any"])
            variables = origin.__type_params__ or getattr(origin, "__parameters__", ())
            inner = dict(zip(variables, given, strict=False))
            is_alias = isinstance(origin, typing.TypeAliasType)
            node = ["union", [self.of(origin.__value__, inner)]] if is_alias else self.struct(origin, inner)
            self.nodes[index] = ["named", origin.__name__, self.add(node)] if origin.__name__ in NAMED else node
        return self.by_type[origin, given]

    def struct(self, model: Any, bound: dict[Any, int]) -> Node:
        model.model_rebuild()
        fields = []
        for name, field in model.model_fields.items():
            hint = typing.Annotated[field.annotation, *field.metadata] if field.metadata else field.annotation
            key = field.serialization_alias or field.alias or name
            if key == "weight" and "PoolEntry" in model.__name__:
                hint = int  # The models ask for 1 or more; the game takes 0, and published packs use it.
            fields.append([key, self.of(hint, bound), field.is_required()])
        # The models have gaps. The game reads every key that vanilla uses, and a summoned mob's `Team`.
        extra = self.unmodelled.get(model, set()) | ({"Team"} if "Health" in model.model_fields else set())
        fields += [[key, self.add(["any"]), False] for key in sorted(extra - set(model.model_fields))]
        return ["struct", [] if model.__name__ in UNKNOWN_KEYS else fields]

    def plain(self, hint: Any, bound: dict[Any, int]) -> Node:
        origin, arguments = typing.get_origin(hint), typing.get_args(hint)
        if origin is typing.Annotated:
            return self.annotated(arguments[0], arguments[1:], bound)
        if origin in (typing.Union, types.UnionType):
            # `Known…Id` only repeats the registry of the id beside it.
            kept = [each for each in arguments if each is not type(None)]
            named = [each for each in kept if not getattr(each, "__name__", "").startswith("Known")]
            return ["union", list(dict.fromkeys(self.of(each, bound) for each in named or kept))]
        if origin is typing.Literal:
            return self.choice(list(arguments))
        if isinstance(hint, type) and issubclass(hint, enum.Enum):
            return self.choice([member.value for member in hint])
        if origin is list:
            return ["list", self.of(arguments[0], bound), None, None]
        if origin is tuple:
            return ["tuple", [self.of(each, bound) for each in arguments]]
        if origin is dict:
            return ["map", self.of(arguments[0], bound), self.of(arguments[1], bound)]
        scalars: dict[Any, Node] = {bool: ["bool"], str: ["string"], int: ["int", None, None]}
        return ["float", None, None] if hint is float else scalars.get(hint, ["any"])

    def choice(self, values: list[Any]) -> Node:
        if all(isinstance(value, str) for value in values):
            return ["choice", list(dict.fromkeys(map(short, values)))]
        return ["bool"] if isinstance(values[0], bool) else ["int", min(values), max(values)]

    def annotated(self, inner: Any, notes: tuple[Any, ...], bound: dict[Any, int]) -> Node:
        notes = tuple(part for note in notes for part in getattr(note, "metadata", None) or [note])
        limits: dict[str, Any] = {}
        for note in notes:
            if type(note).__name__ == "IdSpec":
                if note.definition or note.prefix:
                    return ["string"]
                return ["id", note.registry, note.tags, note.path, note.empty is not None]
            if type(note).__name__ == "Discriminator":
                key = note.discriminator.__closure__[0].cell_contents
                cases = [typing.get_args(case) for case in typing.get_args(inner)] or [(inner, notes[0])]
                tagged = [[short(tag.tag), self.of(case, bound)] for case, tag in cases]
                if any(tag == "bundle/selected_item" for tag, _ in tagged):
                    tagged.append(["empty", self.add(["any"])])  # An item model with no keys, which the models lack.
                return ["tagged", key, tagged]
            limits |= {
                key: getattr(note, key) for key in ("ge", "le", "min_length", "max_length") if hasattr(note, key)
            }
        node = self.plain(inner, bound) if inner in (int, float) or typing.get_origin(inner) is list else None
        if node is None:
            return ["union", [self.of(inner, bound)]]
        return [*node[:-2], limits.get("ge", limits.get("min_length")), limits.get("le", limits.get("max_length"))]


def root_types(version: str) -> dict[str, Any]:
    registry = importlib.import_module("vanilla_mcdoc.root_resource_registry")
    roots = {
        model.__resource_dir__: model
        for model in (*registry.ROOT_DATAPACK_CLASSES, *registry.ROOT_RESOURCE_PACK_CLASSES)
        if hasattr(model, "__resource_dir__") and not model.__resource_dir__.startswith(UNCHECKED)
    }
    older = {name: old_name for name, (since, old_name) in SINCE.items() if is_before(version, since)}
    for name, path in ROOTS.items():
        if older.get(name, name):
            roots[name] = getattr(importlib.import_module(f"vanilla_mcdoc.{path}"), path.rsplit(".", 1)[1])
    return dict(sorted((own, model) for name, model in roots.items() if (own := older.get(name, name))))


def table(version: str) -> list[str]:
    graph = Graph()
    roots = {name: graph.of(hint) for name, hint in root_types(version).items()}
    return [json.dumps(node, separators=(",", ":")) for node in [roots, *graph.nodes]]
