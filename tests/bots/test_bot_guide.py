"""The commands and code of docs/bots.md, as they stand there."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from started import Played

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
        expected = r".* qualifying games.\n|gamehost: turn \d+: .*\n"
        assert (done.returncode, re.sub(expected, "", done.stderr)) == (0, "")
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
    if "gamehost review" in script:
        loss = re.search(r"Loss +([\d.]+)", output)[1]
        theme = re.search(r"([\d.]+) +\d+ +scoring too soon", output)[1]
        assert (
            f"Of the {float(loss):.0f} points a game that this bot loses, {float(theme):.0f}"
            in PAGE
        )
    elif "--seed 1" in script:

        def figures(report):
            return re.findall(r"^\w+ .*%|^.* is ahead .*", report, re.MULTILINE)[1:]

        assert figures(output) == figures(blocks("text")[0]) != []


def test_the_code(run):
    ten_lines, function, rigged_test = blocks("python")
    assert (ROOT / "examples/bots/greedy.py").read_text().endswith(function)
    assert (ROOT / "examples/bots/bot.py").read_text().endswith(ten_lines)
    run(sys.executable, "-c", rigged_test)


@pytest.fixture
def sandboxed(tmp_path):
    """Plays a game with a command under the page's own --wrap line."""
    if not can_sandbox():
        pytest.skip("bubblewrap cannot run here")
    folder = shutil.copytree(ROOT / "examples/bots", tmp_path / "ann")
    (wrap,) = re.findall(r'--wrap "(.*?)"', PAGE, re.DOTALL)

    def play(command, more=""):
        played = Played(command, folder=folder, wrap=f"{wrap} {more}", memory_limit=512 << 20)
        assert played.faults == []
        return played.stderr.decode()

    return play


@pytest.mark.parametrize("command", ["./bot.sh", "./bot.py", "node bot.js"])
def test_the_sandbox_runs_each_language(sandboxed, command):
    if "node" in command and not Path("/usr/bin/node").exists():
        pytest.skip("Node.js is not installed in /usr")
    assert sandboxed(command) == ""


def test_the_sandbox_runs_a_function_with_the_folders_that_the_page_adds(sandboxed):
    (more,) = re.findall(r"add `(--ro-bind \{prefix.*?)`", PAGE, re.DOTALL)
    source = shlex.join(["--ro-bind", str(ROOT), str(ROOT)])
    assert sandboxed("greedy.py:choose", f"{more} {source}") == ""


def test_the_sandbox_hides_the_environment_and_other_entries(sandboxed, tmp_path, monkeypatch):
    monkeypatch.setenv("MADE_UP_VARIABLE", "made-up-value")
    (tmp_path / "bob").mkdir()
    (tmp_path / "bob/plan").write_text("the rival's plan")
    look = f"cat /proc/[0-9]*/environ /proc/self/status ../bob/plan {tmp_path}/bob/plan >&2"
    seen = sandboxed(f"sh -c '{look}; exec ./bot.sh'")
    assert "PATH=/usr/bin" in seen
    assert "made-up-value" not in seen and "the rival's plan" not in seen
    assert re.findall(r"Cap(?:Eff|Prm):\s+(\w+)", seen) == ["0" * 16] * 2
