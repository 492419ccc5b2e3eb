"""What installed plugins add to the time that `serve` takes to start and give a first turn."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.speed.ratios import report_ratio
from gamehost.packages.scaffold import write_package

PLUGINS = 50
ROUNDS = 31


def install_plugins(site: Path, scratch: Path) -> None:
    """Scaffold and install them into a folder of their own. uv is in the `test` extra."""
    packages = [write_package(f"game{number}", scratch) for number in range(PLUGINS)]
    subprocess.run(["uv", "pip", "install", "--quiet", "--target", site, *packages], check=True)


def run(site: Path, *arguments: str) -> bytes:
    return subprocess.run(
        [sys.executable, "-P", "-m", "gamehost", *arguments],
        env={**os.environ, "PYTHONPATH": str(site)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=True,
    ).stdout


def start_milliseconds(site: Path) -> float:
    start = perf_counter()
    run(site, "serve", "yatz")
    return 1000 * (perf_counter() - start)


def main() -> None:
    with TemporaryDirectory() as folder:
        crowded, empty = Path(folder, "crowded"), Path(folder, "empty")
        empty.mkdir()
        install_plugins(crowded, Path(folder))
        added = run(crowded, "games").count(b"\n") - run(empty, "games").count(b"\n")
        print("Milliseconds with the plugins and with none, and their ratio")
        report_ratio(
            f"serve yatz, with {added} more games installed",
            lambda: start_milliseconds(crowded),
            lambda: start_milliseconds(empty),
            "",
            ROUNDS,
        )


if __name__ == "__main__":
    main()
