"""Changes Twine's numbers one at a time, and counts the snapshot lines that each one changes.

python tests/spread.py TWINEC [GROUP…] [--each N] [--seed N]
"""

import argparse
import random
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
# The folder that is built, and the files whose numbers are drawn.
GROUPS = {
    "items": ("towers", ["towers/*.toml"]),
    "nomad": ("nomad", ["nomad/*.toml"]),
    "mobs": ("combat", ["combat/[!m]*.toml", "combat/mobs.toml", "combat/rules/*.toml"]),
    "modifiers": ("combat", ["combat/modifiers*.toml"]),
    "towers": ("towers", ["towers/mazes/*.toml"]),
    "lava": ("lava", ["lava/*.toml"]),
}
NUMBER = re.compile(r"(?<![\w.#])\d+(\.\d+)?")
COMMENT = re.compile(r"(^|\s)# .*")


def numbers(paths: list[Path]) -> list[tuple[Path, int, re.Match[str]]]:
    return [
        (path, row, found)
        for path in paths
        for row, line in enumerate(path.read_text().split("\n"))
        for found in NUMBER.finditer(COMMENT.sub("", line))
    ]


def neighbours(number: str) -> list[str]:
    """One more in the last digit, and one less."""
    places = len(number.partition(".")[2])
    return [f"{float(number) + step / 10**places:.{places}f}" for step in (1, -1)]


def changed_lines(patch: str) -> dict[str, int]:
    """Lines removed and lines added, by snapshot. The first line is left out: insta's snapshots have no checksum."""
    files = {}
    for part in f"\n{patch}".split("\ndiff --git ")[1:]:
        head, _, body = part.partition("\n@@")
        lines = [line for line in body.split("\n") if line.startswith(("+", "-"))]
        files[Path(head.split()[0]).stem] = sum(not line.startswith("# twinec snapshot", 1) for line in lines)
    return files


def measure(twinec: Path, project: Path, group: str, each: int, seed: int) -> list[int]:
    folder, patterns = GROUPS[group]

    def git(*arguments: str) -> str:
        return subprocess.run(["git", *arguments], cwd=project, check=True, capture_output=True, text=True).stdout

    def pin() -> bool:
        command = [str(twinec), "snapshot", "--game", "26.3", "--only", folder]
        return subprocess.run(command, cwd=project, check=False, capture_output=True).returncode == 0

    # This writes the lock, as a released project has one.
    subprocess.run([twinec, "build", "--game", "26.3", "--only", folder], cwd=project, check=True, capture_output=True)
    pin()
    git("init")
    git("add", "snapshots")
    before = git("write-tree").strip()
    places = numbers(sorted(path for pattern in patterns for path in (project / "spec").glob(pattern)))
    random.Random(seed).shuffle(places)
    counts: list[int] = []
    for path, row, found in places:
        if len(counts) == each:
            break
        text = path.read_text()
        lines = text.split("\n")
        line = lines[row]
        for number in neighbours(found[0]):
            lines[row] = line[: found.start()] + number + line[found.end() :]
            path.write_text("\n".join(lines))
            if pin():
                git("add", "snapshots")
                files = changed_lines(git("diff", "--cached", "--no-renames", "--no-prefix", "-U0", before))
                counts.append(sum(files.values()))
                most = sorted(files, key=lambda name: -files[name])[:5]
                where = f"{path.name}:{row + 1} …{line[max(0, found.start() - 30) : found.end()]} → {number}"
                print(f"{counts[-1]:5} {where}: {len(files)} files,", *(f"{it} {files[it]}" for it in most), flush=True)
                break
        path.write_text(text)
    return sorted(counts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("twinec", type=Path)
    parser.add_argument("groups", nargs="*", default=list(GROUPS))
    parser.add_argument("--each", type=int, default=20, help="how many numbers of each group")
    parser.add_argument("--seed", type=int, default=0, help="which numbers are drawn")
    arguments = parser.parse_args()
    for group in arguments.groups:
        with tempfile.TemporaryDirectory() as temporary:
            project = Path(temporary)
            for name in ("spec", "textures"):
                shutil.copytree(ROOT / name, project / name, ignore=shutil.ignore_patterns("tests", "twinec.lock"))
            if group == "items":
                shutil.rmtree(project / "spec/towers/mazes")
            counts = measure(arguments.twinec.resolve(), project, group, arguments.each, arguments.seed)
        print(f"{group}: {sum(count < 20 for count in counts)} of {len(counts)} under 20 lines:", *counts, flush=True)


if __name__ == "__main__":
    main()
