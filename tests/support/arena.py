"""Small games, unruly bots and a watch on processes, for testing matches."""

import json
import shlex
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

from support.commands import GAMEHOST, PATIENCE, environment, gamehost, json_lines
from support.sites import add_package

UNRULY = Path(__file__).with_name("unruly_bot.py")

GAMES = '''
import os, time
from gamehost import *

class Pick(Game):
    """Each seat picks 0, 1 or 2 some times over, and scores its picks and a roll of its own."""

    max_players = 4

    class Options(Options):
        turns: int = 2
        padding: int = 0
        scale: float | None = None

    def setup(self):
        self.deal = self.luck.roll(1, 10**12)[0]
        self.totals = self.luck.roll(self.seats, 20)
        self.left = self.seats * self.options.turns

    def legal(self):
        return ["0", "1", "2"]

    def play(self, move):
        self.totals[self.turn] += int(move)
        self.announce({"type": "picked"})
        self.left -= 1
        self.turn = (self.turn + 1) % self.seats if self.left else None

    def view(self, seat):
        return {"deal": self.deal, "padding": "x" * self.options.padding}

    def scores(self):
        return [total * (self.options.scale or 1) for total in self.totals]

    def loud(turn):
        print("from Python")
        os.write(1, b"from C\\n")
        return "2"

    bots = {
        "low": lambda turn: "0",
        "middle": lambda turn: "1",
        "high": lambda turn: "2",
        "raises": lambda turn: 1 / 0,
        "quits": lambda turn: exit(3),
        "cheats": lambda turn: "9",
        "mute": lambda turn: None,
        "dies": lambda turn: os._exit(9),
        "loud": loud,
        "waits": lambda turn: time.sleep(float(os.environ.get("WAIT_SECONDS", 0))) or "1",
    }

class Team(Pick):
    cooperative = True

    def scores(self):
        return [sum(self.totals)] * self.seats

class Solo(Pick):
    min_players = max_players = 1

class Pairs(Pick):
    api_version = 2
    min_players = max_players = 4

    class Options(Pick.Options):
        sides: str = "02 13"

    def teams(self):
        return [list(map(int, side)) for side in self.options.sides.split()]

    def scores(self):
        side_of = {seat: side for side in self.teams() for seat in side}
        return [sum(self.totals[mate] for mate in side_of[seat]) for seat in range(4)]

class Broken(Pick):
    def play(self, move):
        raise KeyError("oops")

class Brittle(Pick):
    def play(self, move):
        if self.left == 1:
            raise KeyError("the last move was " + move)
        super().play(move)
'''


def install_games(folder):
    """The environment in which the games above are installed."""
    names = {name.lower(): name for name in ("Pick", "Team", "Pairs", "Solo", "Broken", "Brittle")}
    return add_package(folder / "site", "arena-games", GAMES, names)


class Bots:
    """Commands for unruly_bot.py, and what their processes noted in `folder`."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()

    def __call__(self, habit, label="bot"):
        command = shlex.join([sys.executable, "-S", str(UNRULY), habit, str(self.folder)])
        return f"{label}={command}"

    def transcripts(self):
        return [json_lines(path.read_text()) for path in self.folder.glob("*.heard")]

    def pids(self):
        return [int(path.stem) for path in self.folder.iterdir() if path.stem.isdigit()]

    def alive(self):
        return [pid for pid in self.pids() if is_running(pid)]


# A shell starts far faster than Python. It notes each start, and plays the move in the file `move`.
SHELL_BOT = """echo started >> starts.txt
read move < move
while read -r line; do
  case $line in *'"type":"turn"'*) echo "{\\"move\\":\\"$move\\"}";; esac
done
"""


def add_entry(parent, name, move="1", command=b"sh bot.sh\n"):
    """A folder for --entries, whose bot works only when it is started there."""
    folder = parent / name
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "bot.sh").write_text(SHELL_BOT)
    (folder / "move").write_text(f"{move}\n")
    (folder / "command.txt").write_bytes(command)
    return folder


def starts(folder):
    """How often the bot of `add_entry` has been started."""
    noted = folder / "starts.txt"
    return len(noted.read_text().split()) if noted.exists() else 0


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)


def result(*arguments, **settings):
    """What --json prints, without the one field that differs from run to run."""
    done = gamehost(*arguments, "--json", **settings)
    assert done.returncode == 0, done.stderr
    return timeless(done.stdout)


def timeless(text):
    report = json.loads(text)
    assert report.pop("seconds") >= 0
    return report


@contextmanager
def running(*arguments, env=None):
    """A command in a process group of its own, as a shell would start it."""
    with subprocess.Popen(
        [GAMEHOST, *map(str, arguments)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=environment(**(env or {})),
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def records(folder):
    """Each record of an --out folder, by name, as a list of its lines."""
    return {
        path.stem: json_lines(path.read_text()) for path in sorted(folder.glob("records/*.jsonl"))
    }
