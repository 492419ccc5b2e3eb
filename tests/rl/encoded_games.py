"""Small games with an encoding, sound and faulty, and an engine for one of them."""

import random

import numpy as np

from gamehost import Game
from gamehost.rl import Encoding, Engine, unpack

CARDS = 8


class HighCardEncoding(Encoding):
    actions = 3
    features = CARDS

    def action(self, move, view):
        return ["keep", "swap", "roll"].index(move)

    def observe(self, view):
        return [card == view["card"] for card in range(CARDS)]


class HighCard(Game):
    """Each seat keeps its secret card, or swaps it; seat 1 may also roll a die for points.

    Both start on 10 points, and the higher card earns one more.
    """

    api_version = 2
    encoding = HighCardEncoding

    def setup(self):
        self.pile = list(range(CARDS))
        self.cards = [self.luck.draw(self.pile, 1, seen_by=seat)[0] for seat in (0, 1)]
        self.points = [10, 10]

    def legal(self):
        return ["keep", "swap", "roll"][: 2 + self.turn]

    def play(self, move):
        seat = self.turn
        if move == "swap":
            [self.cards[seat]] = self.luck.draw(self.pile, 1, seen_by=seat)
        if move == "roll":
            self.points[seat] += self.luck.roll(1)[0]
        self.turn = None if seat else 1
        if seat:
            self.points[self.cards[1] > self.cards[0]] += 1

    def view(self, seat):
        return {"card": self.cards[seat]}

    def scores(self):
        return self.points


class HighCardEngine(Engine):
    sides = 6

    def setup(self):
        self.games = np.arange(self.size)
        self.piles = self.luck.piles(CARDS, most=4)
        self.cards = np.zeros((self.size, 2), int)

    def start(self, games):
        self.piles.refill(games)
        self.cards[games] = self.piles.draw(games, 2)
        self.scores[games] = 10

    def play(self, actions):
        swapping, rolling = np.flatnonzero(actions == 1), np.flatnonzero(actions == 2)
        self.cards[swapping, self.turn[swapping]] = self.piles.draw(swapping, 1)[:, 0]
        self.scores[rolling, 1] += self.luck.roll(rolling, 1, self.sides)[:, 0]
        ending = np.flatnonzero(self.turn == 1)
        self.scores[ending, self.cards[ending].argmax(axis=1)] += 1
        self.turn = np.where(self.turn, -1, 1)

    def observe(self):
        observation = unpack((1 << self.cards[self.games, self.turn], CARDS)).astype(np.float32)
        return observation, np.arange(3) < 2 + self.turn[:, None]


class Treadmill(HighCard):
    """Seat 0 earns a point with each move, for ever."""

    def play(self, move):
        self.points[0] += 1
        self.turn = 1 - self.turn

    def endless(self):
        return True


def with_encoding(**members):
    """HighCard, with these members of its encoding replaced."""
    return type("Changed", (HighCard,), {"encoding": type("E", (HighCardEncoding,), members)})


def with_engine(**members):
    return with_encoding(engine=type("Changed", (HighCardEngine,), members))


class PeekingEncoding(HighCardEncoding):
    cards = {}  # on the class, so both seats write to it

    def observe(self, view):
        self.cards[self.seat] = view["card"]
        return [card in self.cards.values() for card in range(CARDS)]


class PeeksAtTheOtherSeat(HighCard):
    encoding = PeekingEncoding


class PeeksAtTheRules(HighCard):
    latest = None

    class encoding(HighCardEncoding):  # noqa: N801
        def observe(self, view):
            return [card in PeeksAtTheRules.latest.cards for card in range(CARDS)]

    def setup(self):
        super().setup()
        PeeksAtTheRules.latest = self


def noise(self, view):
    return [random.Random().random()] * CARDS
