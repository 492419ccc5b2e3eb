"""Running the installed `gamehost` command."""

import json
import os
import subprocess
import sysconfig
from pathlib import Path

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


def gamehost(*arguments, stdin="", env=None, cwd=None, command=GAMEHOST):
    """Run to the end. The result's stdout and stderr are text, and hold no traceback."""
    done = subprocess.run(
        [command, *seeded(arguments)],
        input=stdin if isinstance(stdin, bytes) else stdin.encode(),
        capture_output=True,
        env=environment(**(env or {})),
        cwd=cwd,
        timeout=PATIENCE,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "--debug" in arguments or "Traceback" not in done.stderr, done.stderr
    return done


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def as_lines(*requests):
    return "".join(json.dumps(request) + "\n" for request in requests)
