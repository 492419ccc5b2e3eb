"""Fresh Python environments, for tests that really install things."""

import os
import subprocess
import sys
from pathlib import Path

from uv import find_uv_bin

from support.commands import installed

UV = find_uv_bin()
INSTALL_PATIENCE = 900  # seconds; downloads can be slow
BIN = "Scripts" if os.name == "nt" else "bin"


def succeed(*command, env=None, cwd=None):
    """Run a command that must succeed, and return its stdout."""
    done = subprocess.run(
        list(map(str, command)),
        capture_output=True,
        text=True,
        env={**os.environ, **{name: str(value) for name, value in (env or {}).items()}},
        cwd=cwd,
        timeout=INSTALL_PATIENCE,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def build_wheel(project, folder):
    """The project's wheel, built into an empty `folder`."""
    succeed(UV, "build", "--wheel", "--out-dir", folder, project)
    [wheel] = Path(folder).glob("*.whl")
    return wheel


class Environment:
    """The virtual environment in `folder`."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.python = self.folder / BIN / "python"
        self.command = str(self.folder / BIN / "gamehost")

    def pip(self, *arguments):
        return succeed(self.python, "-m", "pip", *arguments)

    def add(self, *specs):
        """Install with uv: much quicker, where the installer is not what is being tested."""
        succeed(UV, "pip", "install", "--python", self.python, *specs)

    def gamehost(self, *arguments, **keywords):
        return installed(*arguments, command=self.command, **keywords)


def fresh_environment(folder, *specs):
    """A new venv that holds pip, and `specs`."""
    succeed(sys.executable, "-m", "venv", "--without-pip", folder)
    environment = Environment(folder)
    environment.add("pip", *specs)
    return environment
