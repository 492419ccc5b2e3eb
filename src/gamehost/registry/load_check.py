"""Loading plugins in another process first, for the commands that load them all.

No `except` catches a crash in C code, `os._exit` or an import that never returns.
"""

import faulthandler
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress

from gamehost.core.errors import BrokenPlugin
from gamehost.core.limits import MAX_LOADING_SECONDS
from gamehost.registry.entry_points import installed_entry_points
from gamehost.registry.plugin import Plugin

_HUNG = b"Timeout"  # how the watchdog's report begins


def module_command(module: str) -> list[str]:
    return [sys.executable, "-P", "-m", module]


def same_imports() -> dict[str, str]:
    """The environment for a Python that is to import what this one can."""
    return {**os.environ, "PYTHONPATH": os.pathsep.join(entry or os.curdir for entry in sys.path)}


def fatal_plugins(names: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Those of the named plugins that would take this process with them, and how."""
    while names:
        done = subprocess.run(
            [*module_command(__name__), *names],
            env=same_imports(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        marks, hung, _ = done.stdout.partition(_HUNG)
        begun = marks.count(b"(")
        if begun == marks.count(b")"):
            return
        if hung:
            yield names[begun - 1], f"it had not loaded after {MAX_LOADING_SECONDS} seconds"
        else:
            yield names[begun - 1], f"loading it ends the process, with status {done.returncode}"
        names = names[begun:]


def _load_each(names: Sequence[str]) -> None:
    """Write "(" before loading a plugin, and ")" after."""
    marks = os.dup(1)
    os.dup2(2, 1)
    entries = {entry.name: entry for entry in reversed(installed_entry_points())}
    for name in names:
        plugin = Plugin(entries[name])
        faulthandler.dump_traceback_later(MAX_LOADING_SECONDS, exit=True, file=marks)
        os.write(marks, b"(")
        with suppress(BrokenPlugin):
            plugin.load_all()
        os.write(marks, b")")


if __name__ == "__main__":
    _load_each(sys.argv[1:])
    os._exit(0)  # a thread that a plugin started must not keep the process
