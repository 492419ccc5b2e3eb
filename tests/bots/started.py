"""Playing a game against real bot processes, with the host in the test's own process."""

import shlex
import sys
from textwrap import dedent

from msgspec.structs import replace

from gamehost.bots.limits import BotLimits
from gamehost.bots.pool import BotPool
from gamehost.core.game_loop import GameLoop, Listener
from gamehost.registry.setups import setup_from_arguments

PYTHON = shlex.join([sys.executable, "-S"])
_FRAME = """
import json, os, sys, time
def write(line):  # in one piece, even if Python is unbuffered
    print((line if isinstance(line, str) else json.dumps(line)) + "\\n", end="", flush=True)
def move(turn, **fields): write({{"move": turn["legal"][0], **fields}})
{before}
for line in sys.stdin:
    message = turn = json.loads(line)
    if message["type"] == "turn":
        {on_turn}
"""


def write_bot(path, on_turn="move(turn)", before=""):
    """A bot that runs `before` as it starts, and `on_turn` for each turn. Returns its command."""
    path.parent.mkdir(parents=True, exist_ok=True)
    body = dedent(on_turn).strip().replace("\n", "\n        ")
    path.write_text(_FRAME.format(before=dedent(before), on_turn=body), encoding="utf-8")
    return f"{PYTHON} {shlex.quote(str(path))}"


class Played(Listener):
    """What happened in some games of solitaire Yatz."""

    def __init__(self, player, games=1, folder=None, trace=False, **limits):
        self.moves, self.talk, self.faults, self.traces, self.stderr = [], [], [], [], b""
        named = player if isinstance(player, str) else "random"
        setup = setup_from_arguments("yatz", [named], None, seats=1, options=[], seed="0")
        setup = setup if named is player else replace(setup, players=(player,))
        self.name = setup.players[0].name
        terms = BotLimits(**{"move_time": 60} | limits)
        with BotPool(terms, self._log, folder_of=lambda spec: folder, trace=trace) as pool:
            for number in range(games):
                setup = replace(setup, seed=str(number))
                GameLoop(setup, self).seat(pool.players(setup)).advance()
                self.traces += pool.take_traces(setup).values()

    def moved(self, seat, move, say):
        self.moves.append(move)
        self.talk += [say] if say else []

    def faulted(self, seat, fault):
        self.faults.append(f"{fault.kind}: {fault}")

    def _log(self, name, stderr):
        self.stderr += stderr
