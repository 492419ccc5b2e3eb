"""Output that cannot be written is a failure. A reader that has heard enough is not."""

import os
import subprocess
import sys

import pytest

from support.commands import GAMEHOST, PATIENCE, ROOT

RECORD = str(ROOT / "tests/promises/samples/yatz.record.jsonl")
COMMANDS = [
    ["--version"],
    ["--help"],
    ["play", "--help"],
    ["games"],
    ["stats", "--json"],
    ["serve", "yatz"],
    ["play", "yatz"],
    ["replay", RECORD],
    ["replay", RECORD, "--review"],
    ["match", "yatz", "random", "--games=2", "--jobs=1", "--csv"],
]


def run(arguments, stdout):
    return subprocess.run(
        [GAMEHOST, *arguments],
        stdin=subprocess.DEVNULL,
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
        env={name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"},
        timeout=PATIENCE,
    )


@pytest.mark.slow
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")  # noqa: PTH110
@pytest.mark.parametrize("arguments", COMMANDS, ids=lambda words: f"{words[0]} {words[-1][-9:]}")
def test_a_full_disk_is_status_1_and_a_closed_pipe_status_0(arguments):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = run(arguments, full)
    assert done.returncode == 1
    assert done.stderr.count("No space left on device") == 1

    reading, writing = os.pipe()
    os.close(reading)
    done = run(arguments, writing)
    os.close(writing)
    assert done.returncode == 0
    assert "Broken pipe" not in done.stderr


def test_a_system_error_with_no_number_is_not_taken_for_lost_output():
    program = (
        "from gamehost.cli import listings, main\n"
        "def fail(): raise OSError('no number')\n"
        "listings.list_games = fail\n"
        "main()"
    )
    done = subprocess.run([sys.executable, "-c", program, "games"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "gamehost: no number\n")
