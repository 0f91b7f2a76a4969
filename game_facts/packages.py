"""The pinned packages, downloaded once into target/."""

import functools
import subprocess
import sys
import tarfile
from pathlib import Path

from .versions import VERSIONS

CACHE = Path(__file__).resolve().parent.parent / "target" / "game-facts"
BEET = "beet==0.121.2"
MECHA = "mecha==0.107.0"
MINECRAFT_DATA = "minecraft-data@3.119.0"


def pip(spec: str, *, with_dependencies: bool = False) -> Path:
    """The folder that holds a PyPI package."""
    folder = CACHE / spec
    if not folder.exists():
        flags = [] if with_dependencies else ["--no-deps"]
        install = [sys.executable, "-m", "pip", "install", "-q", "--root-user-action=ignore"]
        subprocess.run([*install, *flags, "--target", str(folder), spec], check=True)
    return folder


@functools.cache
def npm(spec: str, prefix: str) -> dict[str, str]:
    """The text of every file under `prefix` in an npm package, by the rest of its path."""
    archive = CACHE / f"{spec.replace('@', '-')}.tgz"
    if not archive.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        subprocess.run(["npm", "pack", "--silent", spec], cwd=CACHE, check=True, stdout=subprocess.DEVNULL)
    files = {}
    with tarfile.open(archive) as tar:
        for member in tar:
            if member.name.startswith(f"package/{prefix}") and (file := tar.extractfile(member)):
                files[member.name.removeprefix(f"package/{prefix}")] = file.read().decode()
    return files


def import_models(version: str) -> None:
    """Makes `import vanilla_mcdoc` find the models of one game version."""
    sys.path.insert(0, str(pip(f"vanilla-mcdoc=={VERSIONS[version].models}", with_dependencies=True)))
