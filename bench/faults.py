"""Measures how twinec's time and memory grow with faults, unknown ids, recipes and tags.

    cargo build --release
    python bench/faults.py target/release/twinec [--count N] [--runs N] [--only TEXT]

Each input is checked at a size of N and at a tenth of that, and the best of the runs counts. The exit status is 1 if
ten times the input took over twelve times the CPU time or memory, or if N faults in one file took 200 MiB or more.
"""

import argparse
import itertools
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
MOST_GROWTH = 12
MOST_MEBIBYTES = 200
FUNCTION = "spec/data/t/function/f.mcfunction"

Files = dict[str, str]


class Case(NamedTuple):
    name: str
    files: Callable[[int], Files]
    """A project of the given size, without its `pack.toml`."""
    findings: Callable[[int], int] = lambda count: count
    """The errors and warnings that it must give."""


class Cost(NamedTuple):
    cpu_seconds: float
    mebibytes: float


def lines(pattern: str, count: int) -> str:
    return "".join(pattern.format(n=n, next=n + 1) + "\n" for n in range(count))


def spec(pattern: str, head: str = "", tail: str = "") -> Callable[[int], Files]:
    return lambda count: {"spec/a.toml": head + lines(pattern, count) + tail.format(n=count)}


def function(pattern: str) -> Callable[[int], Files]:
    return lambda count: {FUNCTION: lines(pattern, count)}


def each_file(path: str, text: str, count: int) -> Files:
    return {path.format(n=n): text.format(n=n, next=n + 1) for n in range(count)}


def loot_table(count: int) -> Files:
    """All on one line."""
    entries = [{"type": "item", "name": f"stone_{n}"} for n in range(count)]
    return {"spec/data/t/loot_table/l.json": json.dumps({"pools": [{"rolls": 1, "entries": entries}]})}


def tag_file(count: int) -> Files:
    return {"spec/data/t/tags/item/t.json": json.dumps({"values": [f"stone_{n}" for n in range(count)]}, indent=1)}


def entity_keys(count: int) -> Files:
    return {FUNCTION: "summon pig ~ ~ ~ {" + ",".join(f"key_{n}:1" for n in range(count)) + "}"}


def missing_functions(count: int) -> Files:
    return each_file("spec/data/t/function/room_{n}.mcfunction", "function t:rooms_{n}", count)


def missing_textures(count: int) -> Files:
    model = '{{"parent":"t:item/models_{n}","textures":{{"layer0":"t:item/gem_{n}"}}}}'
    return each_file("spec/assets/t/models/item/model_{n}.json", model, count)


def macro_calls(count: int) -> Files:
    called = {"spec/data/t/function/m.mcfunction": lines("$say {n} $(word)", count)}
    return called | function("execute if entity @s run function t:m")(count)


def recipes(ingredients: Iterable[Iterable[str]], count: int) -> Files:
    entry = "r{} = {{ result = 'dirt', ingredients = {} }}\n"
    entries = (
        entry.format(n, json.dumps(["#planks", *more])) for n, more in enumerate(itertools.islice(ingredients, count))
    )
    return {"spec/a.toml": "[recipe]\n" + "".join(entries)}


def distinct_recipes(count: int) -> Files:
    """Few kinds of item, so that each is in a large share of the recipes."""
    rows = (ROOT / "crates/game/data/26.3/items.txt").read_text("utf-8").splitlines()
    items = [item for item in (row.split("\t")[0] for row in rows) if item.endswith("_concrete")]
    return recipes(itertools.combinations_with_replacement(items, 6), count)


CASES = [
    Case("one unknown block, again and again", function("setblock ~ ~ ~ stoen")),
    Case("unknown blocks in a function", function("setblock ~ ~ ~ stone_{n}")),
    Case("unknown items in one line of JSON", loot_table),
    Case("unknown items in a tag file", tag_file),
    Case("unknown keys in one command", entity_keys),
    Case("missing functions", missing_functions),
    Case("models with a missing parent and texture", missing_textures, lambda count: 2 * count),
    Case("calls that lack a macro argument", macro_calls),
    Case("TOML syntax errors", spec("key_{n} = = 1")),
    Case("TOML type errors in one list", spec("{{ weight = 'x{n}' }},", "[loot.l]\nentries = [\n", "]")),
    Case("TOML type errors in one table", spec("n{n} = true", "[predicate.p.variable]\n")),
    Case("unknown keys in one table", spec("key_{n} = 1", "[predicate.p]\n")),
    Case("unknown ids in a spec", spec("table_{n}.entries = [{{ loot = 'tables_{n}' }}]", "[loot]\n")),
    Case("items without a texture", spec("gem_{n} = {{}}", "[item]\n")),
    Case("shapeless recipes that share a tag", distinct_recipes, lambda _: 0),
    Case("recipes that all clash", lambda count: recipes(itertools.repeat(["kelp"]), count), lambda count: count - 1),
    Case("a chain of tags", spec("t{n} = ['#t{next}']", "[tag.item]\n", "t{n} = ['dirt']"), lambda _: 1),
    Case(
        "a loop of loot tables",
        spec("l{n}.entries = [{{ loot = 'l{next}' }}]", "[loot]\n", "l{n}.entries = [{{ loot = 'l0' }}]"),
        lambda count: count + 1,
    ),
    Case(
        "a chain of advancements",
        spec("a{n} = {{ icon = 'dirt', parent = 'a{next}' }}", "[advancement]\n", "a{n}.icon = 'dirt'"),
        lambda _: 0,
    ),
]


def check(twinec: Path, folder: Path, findings: int) -> Cost:
    """GNU time measures, since the peak memory of Python's own child starts at Python's."""
    with tempfile.NamedTemporaryFile("r") as usage:
        command: list[str | Path] = [
            "/usr/bin/time",
            "-qf",
            "%M",
            "-o",
            usage.name,
            twinec,
            "check",
            "--format",
            "json",
        ]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            report = json.load(process.stdout) if process.stdout else {}
            *_, used = os.wait4(process.pid, 0)
        kibibytes = int(usage.read())
    if report["errors"] + report["warnings"] != findings:
        sys.exit(f"expected {findings} findings, got {report['errors']} errors and {report['warnings']} warnings")
    return Cost(used.ru_utime + used.ru_stime, kibibytes / 1024)


def measure(twinec: Path, case: Case, count: int, runs: int) -> Cost:
    with tempfile.TemporaryDirectory() as temporary:
        for name, text in (case.files(count) | {"spec/pack.toml": "pack.id = 't'"}).items():
            path = Path(temporary, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, "utf-8")
        return min(check(twinec, Path(temporary), case.findings(count)) for _ in range(runs))


def main() -> int:
    parser = argparse.ArgumentParser(description="Measures how twinec grows with faults.")
    parser.add_argument("twinec", type=Path)
    parser.add_argument("--count", type=int, default=10_000)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", default="", help="only the inputs whose names hold this text")
    arguments = parser.parse_args()
    twinec, count = arguments.twinec.resolve(), arguments.count
    print(f"| Input, {count:,} of them | CPU time | Memory | Against a tenth: time | memory |\n|---|---|---|---|---|")
    is_within = True
    for case in (case for case in CASES if arguments.only in case.name):
        few, many = (measure(twinec, case, size, arguments.runs) for size in (count // 10, count))
        time, memory = many.cpu_seconds / few.cpu_seconds, many.mebibytes / few.mebibytes
        is_large = len(case.files(2)) == 1 and many.mebibytes >= MOST_MEBIBYTES
        is_over = max(time, memory) > MOST_GROWTH or is_large
        is_within &= not is_over
        row = f"| {case.name} | {many.cpu_seconds:.2f} s | {many.mebibytes:.0f} MiB | {time:.1f} | {memory:.1f} |"
        print(row + " OVER" * is_over, flush=True)
    return int(not is_within)


if __name__ == "__main__":
    sys.exit(main())
