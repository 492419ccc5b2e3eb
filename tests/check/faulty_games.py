"""An honest card game, and versions of it that each have one fault."""

import os
import random
import re
import time
from typing import Literal, Self, TypedDict

from gamehost import DECK, Game, Hint, IllegalMove, Options
from gamehost.widgets import Key, Screen


class Honest(Game):
    """Three rounds. Each seat holds two secret cards, and may swap one before both are shown."""

    max_players = 3

    def setup(self):
        self.round, self.points, self.log = 0, [0] * self.seats, []
        self.deal()

    def deal(self):
        self.round += 1
        self.deck, self.turn, self.hands = list(DECK), 0, []
        for seat in range(self.seats):
            self.hands.append(self.luck.draw(self.deck, 2, seen_by=seat))
            self.tell_hand(seat)

    def tell_hand(self, seat):
        self.announce({"type": "hand", "cards": self.hands[seat].copy()}, to=seat)

    def legal(self):
        return ["keep", "swap"]

    def play(self, move):
        self.log.append(move)
        if move == "swap":
            self.swap()
        if self.turn + 1 < self.seats:
            self.turn += 1
            return
        self.announce({"type": "show", "hands": [hand.copy() for hand in self.hands]})
        self.points[self.hands.index(max(self.hands))] += 1
        if self.round < 3:
            self.deal()
        else:
            self.turn = None

    def swap(self):
        [self.hands[self.turn][0]] = self.luck.draw(self.deck, 1, seen_by=self.turn)
        self.tell_hand(self.turn)

    def view(self, seat):
        return {"hand": self.hands[seat].copy(), "points": self.points.copy(), **self.extra(seat)}

    def extra(self, seat):
        return {}

    def scores(self):
        return self.points


def showing(extra):
    """The `extra` method that adds `extra(game, seat)` to the view."""
    return lambda self, seat: {"extra": extra(self, seat)}


class RefusesListedMove(Honest):
    def play(self, move):
        if move == "swap" and self.round == 2:
            raise IllegalMove("Not now.")
        super().play(move)


class RefusesRareMove(Honest):
    """Random play would seldom make this one move of a hundred."""

    def legal(self):
        return ["keep", *(f"wait {n}" for n in range(100))]

    def play(self, move):
        if move == "wait 57":
            raise KeyError(move)
        super().play(move)


class FailsAtOneSize(Honest):
    def setup(self):
        self.names = ["north", "south"][self.seats - 1]
        super().setup()


class RepeatsMove(Honest):
    def legal(self):
        return ["keep", "swap", "keep"]


class ListsNumbers(Honest):
    def legal(self):
        return [1, 2]


class ListsNothing(Honest):
    def legal(self):
        return [] if self.round == 3 else ["keep"]


class MiscountsScores(Honest):
    def scores(self):
        return self.points[1:]


class HidesScores(Honest):
    def setup(self):
        super().setup()
        self.scores = [0, 0]


class DrawsFromTuple(Honest):
    def swap(self):
        self.luck.draw(DECK, 1)


class NeverEnds(Game):
    def setup(self):
        pass

    def legal(self):
        return ["wait"]

    def play(self, move):
        self.turn = 1 - self.turn

    def view(self, seat):
        return {}

    def scores(self):
        return [0, 0]


class Hangs(Honest):
    def swap(self):
        while True:
            pass


class HangsInC(Honest):
    def swap(self):
        re.fullmatch("(a+)+", "a" * 80 + "b")


class EndsProcess(Honest):
    def swap(self):
        os._exit(7)


class ViewHoldsObject(Honest):
    extra = showing(lambda game, seat: object())


class ViewHoldsSet(Honest):
    extra = showing(lambda game, seat: {1, 2})


class ViewHasNumberKeys(Honest):
    extra = showing(lambda game, seat: dict(enumerate(game.points)))


class ViewHoldsNan(Honest):
    extra = showing(lambda game, seat: [float("nan")])


class EventHoldsBytes(Honest):
    def swap(self):
        self.announce({"type": "swap", "mark": b"x"})


class EventHasNoType(Honest):
    def swap(self):
        self.announce({"swapped": True})


class ViewAliases(Honest):
    extra = showing(lambda game, seat: {"log": game.log})


class ViewCopiesShallowly(Honest):
    def setup(self):
        self.board = [[0], [0]]
        super().setup()

    extra = showing(lambda game, seat: game.board.copy())


class EventAliases(Honest):
    def tell_hand(self, seat):
        self.announce({"type": "hand", "cards": self.hands[seat]}, to=seat)


class ViewMisfits(Honest):
    class view_type(TypedDict):  # noqa: N801
        hand: list[int]


class Hand(TypedDict):
    type: Literal["hand"]
    cards: list[str]


class EventUndeclared(Honest):
    event_types = (Hand,)


class UsesRandom(Honest):
    def swap(self):
        self.hands[self.turn][0] = random.choice(self.deck)


class SeedsRandom(UsesRandom):
    """Repeatable, but the same for every seed."""

    def setup(self):
        random.seed(1)
        super().setup()


class UsesClock(Honest):
    extra = showing(lambda game, seat: time.perf_counter_ns())


class LuckAtImport(Honest):
    lucky = random.random()
    extra = showing(lambda game, seat: game.lucky)


class StateOnClass(Honest):
    played = []

    def swap(self):
        self.played.append("swap")

    extra = showing(lambda game, seat: len(game.played))


class MovesInSetOrder(Honest):
    def legal(self):
        return list({"keep", "swap"})


class DeckInSetOrder(Honest):
    def swap(self):
        self.deck = list(set(self.deck))
        super().swap()


class RefusalCostsPoint(Honest):
    def interpret(self, text):
        self.points[self.turn] -= 1
        raise IllegalMove("No.")


class RefusalSpendsLuck(Honest):
    """Nothing shows until the next card is drawn."""

    def interpret(self, text):
        if text == "nonsense":
            self.luck.roll(1)


class InterpretRaises(Honest):
    def interpret(self, text):
        return ["keep", "swap"][int(text) % 2] if text.isdigit() else None


class CannotBeCopied(Honest):
    def setup(self):
        self.rounds = (number for number in range(3))
        super().setup()


class CopyShares(Honest):
    def setup(self):
        super().setup()
        count = []
        self.note, self.count = lambda: count.append(1), lambda: len(count)

    def play(self, move):
        self.note()
        super().play(move)

    extra = showing(lambda game, seat: game.count())


class ViewChangesGame(Honest):
    def view(self, seat):
        self.points[0] += 1
        return super().view(seat)


class CanonicalMoveRefused(Honest):
    """`call x` becomes `called x`, which a record then holds and the game refuses."""

    def forms(self):
        return ["call <word>"]

    def interpret(self, text):
        return text.replace("call ", "called ") if text.startswith("call ") else None


class OptionsSettleTwice(Honest):
    class Options(Options):
        bonus: int = 0

        def settle(self, seats) -> Self:
            return type(self)(bonus=self.bonus + seats)

    def scores(self):
        return [points + self.options.bonus for points in self.points]


class ShowsHands(Honest):
    extra = showing(lambda game, seat: [hand.copy() for hand in game.hands])


class ShowsNeighbourLate(Honest):
    extra = showing(lambda game, seat: game.hands[seat - 1].copy() if game.turn else [])


class ShowsDeck(Honest):
    extra = showing(lambda game, seat: game.deck.copy())


class ShowsWhoLeads(Honest):
    extra = showing(lambda game, seat: game.hands.index(max(game.hands)))


class MovesNameHiddenCard(Honest):
    def legal(self):
        return ["keep", f"steal {self.hands[self.turn - 1][0]}"]


class AnnouncesHands(Honest):
    def tell_hand(self, seat):
        self.announce({"type": "hand", "cards": self.hands[seat].copy()})


class ShowsTheNextHands(Honest):
    """The showdown comes after the next deal, so only the first hands stay secret."""

    def deal(self):
        super().deal()
        if self.round > 1:
            self.announce({"type": "show", "hands": [hand.copy() for hand in self.hands]})


class MovesAnnounceHands(Honest):
    def play(self, move):
        self.announce({"type": move, "hands": [hand.copy() for hand in self.hands]})
        super().play(move)


class AnnouncesSwapsToNeighbour(Honest):
    min_players = 3

    def swap(self):
        [card] = self.luck.draw(self.deck, 1, seen_by=self.turn)
        self.announce({"type": "drew", "card": card}, to=(self.turn + 1) % self.seats)


class ImaginesWrongly(Honest):
    def imagine(self, seat, view):
        self.points = list(view["points"])


class LastRoundScreen(Screen):
    def draw(self, width, height):
        return ["first", "second"][sum(self.view["points"])]


class ScreenRaisesLate(Honest):
    screen = LastRoundScreen


class NarrowScreen(Screen):
    def draw(self, width, height):
        return "=" * (100 // (width // 40))


class ScreenRaisesWhenNarrow(Honest):
    screen = NarrowScreen


class KeyScreen(Screen):
    def keys(self):
        return [Key("s", "swap", lambda key: self.view["nothing"])] if self.legal else []


class KeyRaises(Honest):
    screen = KeyScreen


class BotCheats(Honest):
    bots = {"cheat": lambda turn: "peek"}


class BotRaises(Honest):
    bots = {"lost": lambda turn: turn.view["nothing"]}


class BotIsMissing(Honest):
    bots = {"ghost": "no_such_module:bot"}


class DefaultBotIsMissing(Honest):
    default_bot = "wizard"


class HintIsIllegal(Honest):
    adviser = staticmethod(lambda turn: Hint([("peek", 1)], "cards seen"))
