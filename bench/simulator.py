"""Times the simulator and the Datapack Sandbox emulator on the same functions, in one run.

    npm install --prefix DIR --ignore-scripts --legacy-peer-deps @datapack-sandbox/vitepress-playground@0.2.2
    cargo build --release
    python bench/simulator.py DRIVER DIR

DRIVER is the folder with the emulator's driver, `example.py`. The emulator is timed on its ticks alone; twinec is
timed from its start to its exit, checks included. Both must arrive at the same checksum.
"""

import importlib
import json
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

TWINEC = Path(__file__).resolve().parent.parent / "target" / "release" / "twinec"
TICKS = 2000
MOBS = 20
# Only commands that the emulator is known to get right.
FUNCTIONS = {
    "load": ["scoreboard objectives add v dummy", "scoreboard players set #31 v 31", "scoreboard players set #sum v 1"],
    "tick": [
        "execute as @e[type=minecraft:pig] at @s run function b:mob",
        "execute store result storage b:s n int 1 run scoreboard players get #sum v",
        "function b:macro with storage b:s",
    ],
    "mob": [
        "scoreboard players add @s v 1",
        "scoreboard players operation #sum v *= #31 v",
        "scoreboard players operation #sum v += @s v",
        "execute if score #sum v matches ..-1 run scoreboard players add #sum v 7",
        "execute if block ~ ~-1 ~ minecraft:stone run scoreboard players add #sum v 3",
        "execute store result storage b:s age int 1 run scoreboard players get @s v",
        "data modify storage b:s copy set from storage b:s age",
        "execute store result score #age v run data get storage b:s copy",
        "scoreboard players operation #sum v -= #age v",
        "execute unless entity @s[tag=seen] run tag @s add seen",
    ],
    "macro": ["$scoreboard players set #last v $(n)"],
}
SETUP = ["setblock 0 63 0 minecraft:stone"] + ["summon minecraft:pig 0.5 64.0 0.5 {NoAI:1b}"] * MOBS


def write_pack(path: Path, scenario: list[str]) -> None:
    with zipfile.ZipFile(path, "w") as pack:
        pack.writestr("pack.mcmeta", json.dumps({"pack": {"description": "", "min_format": 107, "max_format": 107}}))
        for tag in ("load", "tick"):
            pack.writestr(f"data/minecraft/tags/function/{tag}.json", json.dumps({"values": [f"b:{tag}"]}))
        for name, lines in FUNCTIONS.items():
            pack.writestr(f"data/b/function/{name}.mcfunction", "\n".join(lines))
        if scenario:
            pack.writestr("data/b/test/run.mcfunction", "\n".join(scenario))


def main(driver: str, prefix: str, pack: Path) -> None:
    sys.path.insert(0, driver)
    write_pack(pack, [])
    with importlib.import_module("example").World(prefix) as world:
        world.load(pack)
        for command in SETUP:
            world.run(command)
        start = time.perf_counter()
        world.tick(TICKS)
        theirs = time.perf_counter() - start
        checksum = world.score("#last", "v")

    write_pack(
        pack, [f"# @timeout {TICKS}", *SETUP, f"await delay {TICKS}t", f"assert score #last v matches {checksum}"]
    )
    start = time.perf_counter()
    report = subprocess.run([TWINEC, "test", pack, "--format", "json"], check=True, stdout=subprocess.PIPE).stdout
    ours = time.perf_counter() - start
    commands = json.loads(report)["tests"][0]["commands"]
    for name, seconds in (("emulator", theirs), ("twinec", ours)):
        print(f"{name:9}{seconds:8.3f} s {commands / seconds:12,.0f} commands a second")
    print(f"{theirs / ours:.0f} times as fast, over {commands:,} commands")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1], sys.argv[2], Path(folder, "bench.zip"))
