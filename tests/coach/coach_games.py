"""A small game whose best moves are known, and records made without a terminal."""

import json
from io import BytesIO

from gamehost.core.game_loop import GameLoop
from gamehost.core.players import LocalBot
from gamehost.core.setup import PlayerSpec, settle_setup
from gamehost.records.format import Record
from gamehost.records.playback import Playback
from gamehost.records.recorder import Recorder
from gamehost.registry.catalog import find_game, load_bot
from support.commands import gamehost
from support.sites import add_package

# Each seat takes three prizes. Nothing is hidden or random, so every loss can be counted by hand.
PRIZES = '''
import os
from gamehost import *

WORTH = {"tin": 0, "iron": 6, "silver": 9, "gold": 10}

def advise(turn):
    assert "ADVISER_FAILS" not in os.environ, "out of order"
    return Hint(
        list(WORTH.items()), "worth", reason="Take the gold.", theme="metals",
        themes={"tin": "junk"}, noise=1, unit="coins",
    )

class Prizes(Game):
    """Take three prizes."""

    min_players, max_players = 1, 2
    adviser = advise
    bots = {"expert": lambda turn: "gold", "smith": lambda turn: "iron"}
    default_bot = "smith"

    def setup(self):
        self.taken = [[] for _ in range(self.seats)]

    def legal(self):
        return list(WORTH)

    def play(self, move):
        self.taken[self.turn].append(move)
        self.turn = (self.turn + 1) % self.seats if len(self.taken[-1]) < 3 else None

    def view(self, seat):
        return {"round": len(self.taken[seat]) + 1, "last": (self.taken[seat] or ["none"])[-1]}

    def scores(self):
        return [sum(WORTH[prize] for prize in taken) for taken in self.taken]
'''


def prizes(site, extra=""):
    """The environment in which Prizes is installed, with `extra` source after it."""
    return add_package(site / "site", "prizes", PRIZES + extra, {"prizes": "Prizes"})


def prizes_class(extra=""):
    names = {}
    exec(PRIZES + extra, names)
    return names["Prizes"]


def player(name):
    """A person, if it is `human` or begins with a capital."""
    if name == "human" or name.istitle():
        return PlayerSpec(name, "human", "human", name != "human")
    return PlayerSpec(name, "bot", name)


def recording(setup):
    file = BytesIO()
    recorder = Recorder(file, print)
    recorder.header(setup)
    return GameLoop(setup, recorder), file


def prizes_record(moves, players=("human",), seed="s", game=None):
    setup = settle_setup("prizes", game or prizes_class(), list(map(player, players)), {}, seed)
    loop, file = recording(setup)
    for move in moves.split():
        loop.play(move)
    return file.getvalue()


def prizes_playback(moves, players=("human",), extra=""):
    game = prizes_class(extra)
    return Playback(Record(prizes_record(moves, players, game=game), "test"), game)


def bots_record(name, bots, seed, options=None):
    """A bundled game, in which the first bot plays in a person's name."""
    game = find_game(name)[1]
    setup = settle_setup(name, game, list(map(player, ["human", *bots[1:]])), options, seed)
    loop, file = recording(setup)
    loop.seat([LocalBot(load_bot(name, game, bot)) for bot in bots]).advance()
    return file.getvalue()


def save(folder, name, data):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.jsonl").write_bytes(data)
    return folder / f"{name}.jsonl"


def reviewed(*arguments, env=None):
    done = gamehost("review", *arguments, "--json", env=env)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
