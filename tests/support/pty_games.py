"""Small plugins and shortcuts for the tests of the terminal."""

from support.commands import json_lines
from support.sites import COUNTDOWN, add_package

WORDS = '''
from gamehost import *

class Words(Game):
    """Find the word together."""

    min_players, max_players, cooperative = 1, 2, True

    def setup(self):
        self.tried = []

    def legal(self):
        return ["guess about"]

    def forms(self):
        return ["guess <word>"]

    def interpret(self, text):
        if len(text.split()) != 2 or not text.startswith("guess "):
            raise IllegalMove("Guess one word.")
        return text

    def play(self, move):
        self.tried.append(move.split()[1])
        self.announce({"type": "guess", "seat": self.turn, "word": self.tried[-1]})
        self.turn = None if move == "guess crane" else (self.turn + 1) % self.seats

    def view(self, seat):
        return {"tried": list(self.tried)}

    def scores(self):
        return [10 - len(self.tried)] * self.seats
'''


def countdown(site, extra="", screen=None):
    """The environment in which Countdown is installed, with `extra` source after it."""
    wiring = f"\nCountdown.screen = {screen}\n" if screen else ""
    return add_package(site, "countdown", COUNTDOWN + extra + wiring, {"countdown": "Countdown"})


def words(site):
    return add_package(site, "wordgame", WORDS, {"words": "Words"})


def records(home):
    return sorted((home / "games").glob("*.jsonl"))


def moves_in(path, seat=None):
    lines = json_lines(path.read_text())
    return [x["move"] for x in lines if x.get("type") == "move" and seat in (None, x["seat"])]


def only_record(home):
    (path,) = records(home)
    return path


def score_every_slot(console):
    """A whole game of Yatz alone, from its first roll."""
    for turn in range(13):
        console.press("\r", "Enter score")
        console.press("\r", "Game over" if turn == 12 else "go to scoring")
