"""Honest games of API 2, and versions of them that each have one fault or oddity."""

import random
from enum import Enum
from typing import Literal

from gamehost import DECK, Game, Options, option


class Shedding(Game):
    """Each seat lays its six secret cards down in turn. The view forgets what has been laid."""

    api_version = 2

    def setup(self):
        deck = list(DECK[:16])
        self.hands = [self.luck.draw(deck, 6, seen_by=seat) for seat in range(2)]
        self.points = [0, 0]

    def legal(self):
        return sorted(self.hands[self.turn])

    def play(self, move):
        self.hands[self.turn].remove(move)
        self.announce({"type": "laid", "seat": self.turn, "card": move})
        self.points[self.turn] += DECK.index(move) * len(self.hands[self.turn])
        self.turn = 1 - self.turn if any(self.hands) else None

    def view(self, seat):
        other = len(self.hands[1 - seat])
        return {"hand": sorted(self.hands[seat]), "other": other, "points": self.points.copy()}

    def scores(self):
        return self.points

    def imagine(self, seat, view, events):
        gone = [*view["hand"], *(event["card"] for event in events)]
        self.hands[seat], self.points = view["hand"], view["points"]
        self.hands[1 - seat] = self.guess([c for c in DECK[:16] if c not in gone], view["other"])

    def guess(self, unseen, count):
        return self.luck.draw(unseen, count)


class ImagineIgnoresLuck(Shedding):
    def guess(self, unseen, count):
        return unseen[:count]


class ImagineUsesRandom(Shedding):
    def guess(self, unseen, count):
        return random.sample(unseen, count)


class ImagineForgetsEvents(Shedding):
    def imagine(self, seat, view):
        super().imagine(seat, view, [])


class OldImagineForgetsEvents(ImagineForgetsEvents):
    api_version = 1


class ImaginedGameBreaks(Shedding):
    def guess(self, unseen, count):
        return tuple(super().guess(unseen, count))


class Race(Game):
    """Walk one step, or run as far as a die says. Everything is in the open."""

    api_version = 2
    perfect_information = True

    def setup(self):
        self.places, self.moves = [0] * self.seats, 0

    def legal(self):
        return ["walk", "run"]

    def play(self, move):
        self.places[self.turn] += 1 if move == "walk" else self.die()
        self.moves += 1
        self.turn = (self.turn + 1) % self.seats if self.moves < 12 else None

    def die(self):
        return self.luck.roll(1)[0]

    def view(self, seat):
        return {"mine": self.places[seat], "all": self.places.copy()}

    def scores(self):
        return self.places


class OpenButSecretDice(Race):
    def die(self):
        self.luck.roll(1, seen_by=self.turn)
        return 2


class OpenButRolledAhead(Race):
    def setup(self):
        super().setup()
        self.dice = self.luck.roll(12)

    def die(self):
        return self.dice.pop()


class OpenButSealedMoves(Race):
    def die(self):
        return 2

    def view(self, seat):
        return {"mine": self.places[seat]}


class Relay(Race):
    min_players = max_players = 4

    def teams(self):
        return [[0, 2], [1, 3]]


class TeamsLeaveOutASeat(Relay):
    def teams(self):
        return [[0, 2], [1]]


class TeamsChange(Relay):
    def teams(self):
        return [[0, 2], [1, 3]] if self.moves < 3 else [[0, 1], [2, 3]]


class Surface(Enum):
    GRASS = "grass"
    ICE = "ice"


class RaceOptions(Options):
    hurdles: bool = False
    weather: Literal["dry", "wet"] = "dry"
    surface: Surface = Surface.GRASS
    laps: int = option(2, "Laps", least=0, most=9)


class Optioned(Race):
    Options = RaceOptions


def breaking_when(is_broken):
    def die(self):
        return 1 // (not is_broken(self.options)) + self.luck.roll(1)[0]

    return die


class BreaksOnFlag(Optioned):
    die = breaking_when(lambda options: options.hurdles)


class BreaksOnChoice(Optioned):
    die = breaking_when(lambda options: options.weather == "wet")


class BreaksOnEnum(Optioned):
    die = breaking_when(lambda options: options.surface is Surface.ICE)


class BreaksAtLeast(Optioned):
    die = breaking_when(lambda options: options.laps == 0)


class BreaksAtMost(Optioned):
    die = breaking_when(lambda options: options.laps == 9)


class SameStream(Race):
    def die(self):
        return self.luck.stream("dice").roll(1)[0]


class NumberedStreams(Race):
    def die(self):
        return self.luck.stream("dice").stream(str(self.moves)).roll(1)[0]


class MisspellsPlayers(Race):
    max_player = 4


class MisspellsAdviser(Race):
    advisor = None


class StillSaysOne(Relay):
    api_version = 1


class NeverScores(Race):
    def scores(self):
        return [0] * self.seats


class AlwaysLevel(Race):
    def scores(self):
        return [sum(self.places)] * self.seats
