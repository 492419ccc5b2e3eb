"""The commands and code of docs/bots.md, as they stand there."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.commands import PATIENCE, ROOT, environment

PAGE = (ROOT / "docs/bots.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture
def run(tmp_path):
    folder = shutil.copytree(ROOT / "examples/bots", tmp_path / "bots")

    def run(*command):
        done = subprocess.run(
            command, cwd=folder, env=environment(), capture_output=True, text=True, timeout=PATIENCE
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return run


def can_sandbox():
    trial = ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"]
    has_parts = shutil.which("bwrap") and Path("/usr/bin/python3").exists()
    return has_parts and subprocess.run(trial, capture_output=True).returncode == 0


@pytest.mark.parametrize("script", blocks("sh"), ids=range(len(blocks("sh"))))
def test_the_commands_run_without_a_fault(run, script):
    if "bwrap" in script and not can_sandbox():
        pytest.skip("bubblewrap cannot run here")
    output = run("sh", "-ec", script)
    if "--seed 1" in script:

        def figures(report):
            return re.findall(r"^\w+ .*%|^.* is ahead .*", report, re.MULTILINE)[1:]

        assert figures(output) == figures(blocks("text")[0]) != []


def test_the_code(run):
    ten_lines, rigged_test = blocks("python")
    assert (ROOT / "examples/bots/bot.py").read_text().endswith(ten_lines)
    run(sys.executable, "-c", rigged_test)
