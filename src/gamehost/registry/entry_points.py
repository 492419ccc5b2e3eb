"""Reading the `gamehost` entry points of the installed packages, importing none of them.

importlib.metadata would add a fifth to the start-up of `serve`, and one malformed
entry_points.txt in any package makes it raise for all.
"""

import os
import sys
from collections.abc import Iterator

import msgspec

GROUP = "gamehost"


class EntryPoint(msgspec.Struct, frozen=True):
    name: str
    target: str
    package: str
    version: str
    metadata: str  # the package's .dist-info folder


def installed_entry_points() -> list[EntryPoint]:
    """The host's own come first and the rest by package name: the first to claim a name has it."""
    found: list[EntryPoint] = []
    packages = set()
    for folder, child in _metadata_folders():
        package, _, version = child.rpartition(".")[0].partition("-")
        package = package_name(package)
        if package not in packages:  # as with imports, the first on sys.path hides the others
            packages.add(package)
            metadata = f"{folder}/{child}"
            for name, target in _read_group(f"{metadata}/entry_points.txt"):
                found.append(EntryPoint(name, target, package, version.partition("-")[0], metadata))
    return sorted(found, key=lambda entry: (entry.package != GROUP, entry.package, entry.name))


def package_name(text: str) -> str:
    """One spelling for the names that installers take for the same package."""
    return text.lower().replace("_", "-").replace(".", "-")


def _metadata_folders() -> Iterator[tuple[str, str]]:
    for entry in sys.path:
        folder = entry or "."
        try:
            children = os.listdir(folder)  # noqa: PTH208
        except OSError:
            continue
        for child in children:
            if child.endswith((".dist-info", ".egg-info")):
                yield folder, child


def _read_group(path: str) -> Iterator[tuple[str, str]]:
    try:
        with open(path, "rb") as file:  # noqa: PTH123
            text = file.read().decode(errors="replace")
    except OSError:
        return
    inside = False
    for line in map(str.strip, text.splitlines()):
        if line.startswith("["):
            inside = line == f"[{GROUP}]"
        elif inside and "=" in line and not line.startswith(("#", ";")):
            name, _, target = line.partition("=")
            yield name.strip().lower(), target.partition("[")[0].strip()
