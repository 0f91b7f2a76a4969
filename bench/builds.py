"""Times twinec and beet with mecha on the same packs, in one run.

    cargo build --release
    pip install beet==0.121.2 mecha==0.107.0    # they need Python 3.14
    python bench/builds.py WORKLOAD [ITEMS…]

`python WORKLOAD N DIR` must write one pack of N items both as a twinec project and as a beet project,
`beet-checked.json`. Every build is a new process, with its outputs and caches removed; the two take turns, and the
best of five counts.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
TWINEC = ROOT / "target" / "release" / "twinec"
RUNS = 5


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    mebibytes: float

    def __str__(self) -> str:
        return f"{self.seconds:8.3f} s {self.cpu_seconds:8.3f} s CPU {self.mebibytes:6.0f} MiB"


def once(command: Sequence[str | Path], folder: Path) -> Cost:
    for output in ("out", ".twinec_cache", "beet-checked", ".beet_cache"):
        shutil.rmtree(folder / output, ignore_errors=True)
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{command} failed")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def build(folder: Path) -> Cost:
    return min(once([TWINEC, "build"], folder) for _ in range(RUNS))


def write_workload(workload: str, items: int, folder: Path) -> Path:
    subprocess.run([sys.executable, workload, str(items), folder], check=True)
    return folder


def beside_beet(name: str, beet_project: Path, project: Path) -> None:
    beet = [sys.executable, "-m", "beet", "-l", "ERROR", "-p", "beet-checked.json", "build"]
    turns = [(once(beet, beet_project), once([TWINEC, "build"], project)) for _ in range(RUNS)]
    theirs, ours = min(turn[0] for turn in turns), min(turn[1] for turn in turns)
    ratios = f"{theirs.seconds / ours.seconds:.1f} times as fast, {theirs.cpu_seconds / ours.cpu_seconds:.1f} by CPU"
    print(f"{name}\n{'':14}beet   {theirs}\n{'':14}twinec {ours}  {ratios}")


def twine(folder: Path, hundred_items: Path) -> None:
    """For one version: a cold build, and under `watch` the time from saving an item until the zips are replaced."""
    subprocess.run([TWINEC, "init", folder, "--template", "twine"], check=True, stdout=subprocess.DEVNULL)
    pack = folder / "spec/pack.toml"
    pack.write_text(re.sub(r"(?m)^game = .*", 'game = "26.3"', pack.read_text("utf-8")), "utf-8")
    beside_beet("Twine, against beet's 100 items", hundred_items, folder)
    times = []
    with subprocess.Popen([TWINEC, "watch"], cwd=folder, stdout=subprocess.PIPE, text=True) as watch:
        builds = (line for line in watch.stdout or [] if line.startswith("Built"))
        next(builds)
        for uses in range(1, 12):
            time.sleep(0.3)
            start = time.perf_counter()
            (folder / "spec/saved.toml").write_text(f"item.saved = {{ model = 'item/stick', durability = {uses} }}")
            next(builds)
            times.append(time.perf_counter() - start)
        watch.terminate()
    print(f"Twine, saving an item{sorted(times)[len(times) // 2]:8.3f} s, the median of {len(times)}")


def mob_pages(count: int) -> str:
    """The game has fewer than a hundred mobs, and each can be on one page."""
    rows = (ROOT / "crates/game/data/living.txt").read_text("utf-8").splitlines()
    mobs = [row.split("\t")[0] for row in rows if "follow_range" in row]
    return "".join(f"[mob.{mob}]\nhealth = {{ base = {n + 1} }}\n" for n, mob in enumerate(mobs[:count]))


def biome_rules(count: int) -> str:
    rule = '[biome_group.g{0}]\nbiomes = "desert"\n[rule.r{0}]\ngroup = "g{0}"\nchance = "5%*"\nstats.health = {0}\n'
    return mob_pages(10) + "".join(rule.format(number + 1) for number in range(count))


def tower_types(count: int) -> str:
    """The starter for towers, with its one type repeated."""
    starter = "".join(file.read_text("utf-8") for file in sorted((ROOT / "starters/towers/spec").glob("t*.toml")))
    kind = "[tower.cherry]" + starter.split("[tower.cherry]")[1].split("\n[")[0] + "\n"
    return starter + "".join(kind.replace("[tower.cherry]", f"[tower.t{number}]") for number in range(1, count))


def growth(name: str, spec: Callable[[int], str], count: int, folder: Path) -> None:
    (folder / "spec").mkdir(parents=True)
    costs = []
    for each in (count, 10 * count):
        (folder / "spec/pack.toml").write_text(f'[pack]\nid = "bench"\n{spec(each)}')
        costs.append(build(folder))
    few, many = costs
    ratios = f"{many.seconds / few.seconds:.1f} times the time, {many.mebibytes / few.mebibytes:.1f} the memory"
    print(f"{10 * count:6} {name:14}{many}  against {count}: {ratios}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        for size in sys.argv[2:] or ["100", "1000", "10000"]:
            both = write_workload(sys.argv[1], int(size), Path(temporary, size))
            beside_beet(f"{size} items", both, both)
        twine(Path(temporary, "twine"), write_workload(sys.argv[1], 100, Path(temporary, "hundred")))
        growth("mob pages", mob_pages, 8, Path(temporary, "mobs"))
        growth("biome rules", biome_rules, 1000, Path(temporary, "rules"))
        growth("tower types", tower_types, 20, Path(temporary, "towers"))
