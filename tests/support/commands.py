"""Running the `gamehost` command: in this process, or as it is installed."""

import json
import os
import subprocess
import sys
import sysconfig
from contextlib import ExitStack, chdir, contextmanager
from importlib import invalidate_caches
from pathlib import Path
from tempfile import TemporaryFile
from unittest.mock import patch

from gamehost.cli import run
from gamehost.registry import catalog
from support.seeding import seeded

ROOT = Path(__file__).resolve().parents[2]
SCRIPTS = Path(sysconfig.get_path("scripts"))
GAMEHOST = str(SCRIPTS / "gamehost")
GAMES = ("commerce", "poker", "yatz")
PATIENCE = 120  # seconds; only a hung command takes this long


def environment(**extra):
    """The current environment with this gamehost first on PATH."""
    path = f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"
    return {**os.environ, "PATH": path, **{name: str(value) for name, value in extra.items()}}


def gamehost(*arguments, stdin="", env=None, cwd=None):
    """Run in this process. The result's stdout and stderr are text, and hold no traceback."""
    words = seeded(arguments)
    with ExitStack() as stack:
        files = [stack.enter_context(TemporaryFile("w+", 1, "utf-8")) for _ in range(3)]
        files[0].buffer.write(stdin if isinstance(stdin, bytes) else stdin.encode())
        files[0].seek(0)
        files[2].reconfigure(errors="backslashreplace")  # as Python's own stderr is
        with _as_a_new_process(environment(**(env or {})), cwd):
            status = run(words, *files)
        for file in files[1:]:
            file.seek(0)
        printed = [file.buffer.read() for file in files[1:]]
    return _checked(subprocess.CompletedProcess(words, status, *printed))


@contextmanager
def _as_a_new_process(variables, cwd):
    """It finds the plugins on its own PYTHONPATH, and leaves nothing of them behind."""
    sites = list(filter(None, variables.get("PYTHONPATH", "").split(os.pathsep)))
    known = set(sys.modules)
    with (
        patch.dict(os.environ, variables),
        patch.object(sys, "path", [*sites, *sys.path]),
        chdir(cwd or "."),
    ):
        _forget_plugins()
        try:
            yield
        finally:
            for name in set(sys.modules) - known:
                if str(getattr(sys.modules[name], "__file__", "")).startswith(tuple(sites)):
                    del sys.modules[name]
            _forget_plugins()


def _forget_plugins():
    invalidate_caches()
    for value in vars(catalog).values():
        if hasattr(value, "cache_clear"):
            value.cache_clear()


def installed(*arguments, stdin="", env=None, cwd=None, command=GAMEHOST):
    """The same as `gamehost`, in a process of its own and on real pipes."""
    done = subprocess.run(
        [command, *seeded(arguments)],
        input=stdin if isinstance(stdin, bytes) else stdin.encode(),
        capture_output=True,
        env=environment(**(env or {})),
        cwd=cwd,
        timeout=PATIENCE,
    )
    return _checked(done)


def _checked(done):
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "--debug" in done.args or "Traceback" not in done.stderr, done.stderr
    return done


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def as_lines(*requests):
    return "".join(json.dumps(request) + "\n" for request in requests)
