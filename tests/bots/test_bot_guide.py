"""The commands and code of docs/bots.md, as they stand there."""

import re
import shutil
import subprocess
import sys

import pytest

from support.commands import PATIENCE, ROOT, environment
from support.sandboxes import can_sandbox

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
        expected = r".* qualifying games.\n|gamehost: turn \d+: .*\n"
        assert (done.returncode, re.sub(expected, "", done.stderr)) == (0, "")
        return done.stdout

    return run


@pytest.mark.slow
@pytest.mark.parametrize("script", blocks("sh"), ids=range(len(blocks("sh"))))
def test_the_commands_run_without_a_fault(run, script):
    if "--sandbox" in script and not can_sandbox():
        pytest.skip("bubblewrap cannot run here")
    output = run("sh", "-ec", script)
    if "gamehost review" in script:
        loss = re.search(r"Loss +([\d.]+)", output)[1]
        theme = re.search(r"([\d.]+) +\d+ +scoring too soon", output)[1]
        assert (
            f"Of the {float(loss):.0f} points a game that this bot loses, {float(theme):.0f}"
            in PAGE
        )
    elif "--seed 1" in script:

        def figures(report):
            return re.findall(r"^\w+ .*%|^.* a game .*", report, re.MULTILINE)[1:]

        assert figures(output) == figures(blocks("text")[0]) != []


def test_the_code(run):
    ten_lines, function, rigged_test = blocks("python")
    assert (ROOT / "examples/bots/greedy.py").read_text().endswith(function)
    assert (ROOT / "examples/bots/bot.py").read_text().endswith(ten_lines)
    run(sys.executable, "-c", rigged_test)
