"""The game versions, oldest first, and the packages that describe each."""

from typing import NamedTuple


class Sources(NamedTuple):
    sandstone: str
    models: str


VERSIONS = {
    "26.1": Sources(sandstone="1.0.19", models="26.1.2.post2"),
    "26.2": Sources(sandstone="1.1.21", models="26.2.0.post2"),
    "26.3": Sources(sandstone="1.2.36", models="26.3.0.post2"),
}


def is_before(version: str, other: str) -> bool:
    order = list(VERSIONS)
    return order.index(version) < order.index(other)
