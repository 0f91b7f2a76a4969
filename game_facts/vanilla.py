"""Vanilla's own data files, read through vanilla-mcdoc. They are only read, never copied."""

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


def data_files() -> Files:
    """Every file of the vanilla datapack, by a path such as `recipe/stick`."""
    root = importlib.import_module("vanilla_mcdoc.vanilla.data")
    files = {}
    for module in pkgutil.walk_packages(root.__path__, f"{root.__name__}."):
        folder = "/".join(part.lstrip("_") for part in module.name.split(".")[3:])
        if folder.startswith("datapacks"):
            continue
        for name, value in vars(importlib.import_module(module.name)).items():
            if name == name.upper() and not name.startswith("__") and not isinstance(value, type | type(root)):
                files[f"{folder}/{name.lower().lstrip('_')}"] = plain(value)
    return dict(sorted(files.items()))


def under(files: Files, folder: str) -> Files:
    return {path.removeprefix(f"{folder}/"): file for path, file in files.items() if path.startswith(f"{folder}/")}


def short(name: str) -> str:
    return name.replace("minecraft:", "")
