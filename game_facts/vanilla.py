"""Vanilla's own data files, read through vanilla-mcdoc. They are only read, never copied."""

import functools
import importlib
import pkgutil
from typing import Any

type Files = dict[str, Any]


def plain(value: Any) -> Any:
    """A model as the JSON that it was read from."""
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json", exclude_unset=True, warnings=False)
    if isinstance(value, list):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return value


@functools.cache
def data_models() -> Files:
    """Every file of the vanilla datapack as its model, by a path such as `recipe/stick`."""
    root = importlib.import_module("vanilla_mcdoc.vanilla.data")
    files = {}
    for module in pkgutil.walk_packages(root.__path__, f"{root.__name__}."):
        folder = "/".join(part.lstrip("_") for part in module.name.split(".")[3:])
        if folder.startswith("datapacks"):
            continue
        for name, value in vars(importlib.import_module(module.name)).items():
            if name == name.upper() and not name.startswith("__") and not isinstance(value, type | type(root)):
                files[f"{folder}/{name.lower().lstrip('_')}"] = value
    return dict(sorted(files.items()))


def data_files() -> Files:
    return {path: plain(model) for path, model in data_models().items()}


def unmodelled_keys() -> dict[Any, set[str]]:
    """For each model class, the keys that vanilla's files use and the class does not declare."""
    found: dict[Any, set[str]] = {}
    open_values = list(data_models().values())
    while open_values:
        value = open_values.pop()
        if hasattr(value, "model_extra"):
            model = value.__pydantic_generic_metadata__["origin"] or type(value)
            found.setdefault(model, set()).update(value.model_extra)
            open_values.extend(vars(value).values())
        elif isinstance(value, list | tuple | dict):
            open_values.extend(value.values() if isinstance(value, dict) else value)
    return found


def under(files: Files, folder: str) -> Files:
    return {path.removeprefix(f"{folder}/"): file for path, file in files.items() if path.startswith(f"{folder}/")}


def short(name: str) -> str:
    return name.replace("minecraft:", "")
