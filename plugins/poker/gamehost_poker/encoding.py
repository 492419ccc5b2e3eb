"""Poker as numbers. docs/games/poker.md has the layout."""

from array import array
from collections.abc import Sequence
from functools import lru_cache
from itertools import count

from gamehost import DECK, Event
from gamehost.rl import Encoding
from gamehost_poker.hands import category, strength
from gamehost_poker.moves import draw_moves, read_wager
from gamehost_poker.options import PokerOptions
from gamehost_poker.rules import MAX_DOUBLINGS, MAX_WAGERS
from gamehost_poker.types import PokerView

PLAIN_MOVES = ("check", "fold", "call", "decline", "accept")
FIRST_DRAW = len(PLAIN_MOVES)  # `stand`; add a bit for each position thrown
FIRST_WAGER = FIRST_DRAW + 32  # a bet or raise of $1

PHASES = ("stakes", "first-bets", "draw", "second-bets")
RANKS, SUITS = 13, 4
CARD_FLAGS = RANKS + SUITS
CATEGORIES = 9
DRAW_SIZES = 6
ROUND_FEATURES = 1 + MAX_WAGERS
FLAGS = 5 * CARD_FLAGS + len(DECK) + CATEGORIES + len(PHASES) + 1 + 2 * DRAW_SIZES
AMOUNTS = 2 * ROUND_FEATURES + 7
LIMITS_IN_A_HAND = 2 * MAX_WAGERS  # the most that one seat can wager

_NUMBER_OF = {card: number for number, card in enumerate(DECK)}
_RANK_AND_SUIT = {card: (n // SUITS, RANKS + n % SUITS) for card, n in _NUMBER_OF.items()}
_BLANK_FLAGS = array("f", [0] * FLAGS)
# Where each group of flags begins, after those of the hand.
_THROWN = 5 * CARD_FLAGS
_CATEGORY = _THROWN + len(DECK)
_PHASE = _CATEGORY + CATEGORIES
_DEALER = _PHASE + len(PHASES)


class PokerEncoding(Encoding):
    """The seat's cards and discards, and the betting of this hand. Earlier hands are left out."""

    version = 1
    engine = "gamehost_poker.engine:PokerEngine"
    heard_types = ("replaced",)
    features = FLAGS + AMOUNTS

    options: PokerOptions

    def setup(self) -> None:
        self.highest_limit = highest_limit(self.options)
        self.ante = min(self.options.ante, self.options.bankroll)
        self.actions = FIRST_WAGER + self.highest_limit
        self.betting_actions = _betting_actions(self.highest_limit)
        self.thrown: list[str] = []  # when the seat last drew, in this hand or an earlier one
        self.drawing: list[str] = []  # the hand whose moves are in `draw_actions`
        self.draw_actions: dict[str, int] = {}

    def hear(self, event: Event) -> None:
        self.thrown = event["thrown"]

    def action(self, move: str, view: PokerView) -> int:
        if view["phase"] != "draw":
            return self.betting_actions[move]
        if view["hand"] != self.drawing:
            self.drawing = list(view["hand"])
            self.draw_actions = dict(zip(draw_moves(self.drawing), count(FIRST_DRAW)))
        return self.draw_actions[move]

    def observe(self, view: PokerView) -> Sequence[float]:
        features = self._flags(view)
        features.fromlist(self._amounts(view))
        return features

    def _flags(self, view: PokerView) -> "array[float]":
        seat, flags = self.seat, _hand_flags(*view["hand"])[:]
        for card in self.thrown if view["drew"][seat] else ():
            flags[_THROWN + _NUMBER_OF[card]] = 1
        if view["phase"] in PHASES:
            flags[_PHASE + PHASES.index(view["phase"])] = 1
        flags[_DEALER] = view["dealer"] == seat
        if (drawn := view["drew"][seat]) is not None:
            flags[_DEALER + 1 + drawn] = 1
        if (drawn := view["drew"][1 - seat]) is not None:
            flags[_DEALER + 1 + DRAW_SIZES + drawn] = 1
        return flags

    def _amounts(self, view: PokerView) -> list[float]:
        options, limit = self.options, view["limit"]
        own, other = view["stacks"][self.seat], view["stacks"][1 - self.seat]
        most = LIMITS_IN_A_HAND * limit
        return [
            *_round_features(limit, *view["bets"][0]),
            *_round_features(limit, *view["bets"][1]),
            view["to_call"] / limit,
            view["pot"] / (2 * (self.ante + most)),
            min(own, other, most) / most,
            own / (2 * options.bankroll),
            other / (2 * options.bankroll),
            limit / self.highest_limit,
            view["hand_number"] / options.hands if options.hands else 0,
        ]


def highest_limit(options: PokerOptions) -> int:
    return options.limit << MAX_DOUBLINGS


@lru_cache(maxsize=16)  # a hand is seen on several turns
def _hand_flags(*hand: str) -> "array[float]":
    """All the flags, with only those of the cards and their category set."""
    flags, start = _BLANK_FLAGS[:], 0
    for card in hand:
        rank, suit = _RANK_AND_SUIT[card]
        flags[start + rank] = flags[start + suit] = 1
        start += CARD_FLAGS
    if hand:
        flags[_CATEGORY + category(strength(hand))] = 1
    return flags


@lru_cache(maxsize=16)
def _betting_actions(most: int) -> dict[str, int]:
    actions = dict(zip(PLAIN_MOVES, count()))
    for size in range(1, most + 1):
        actions[f"bet {size}"] = actions[f"raise {size}"] = FIRST_WAGER + size - 1
    return actions


@lru_cache(maxsize=2048)
def _round_features(limit: int, *bets: str) -> tuple[float, ...]:
    """Whether the round opened with a check, and then each wager. That fixes who made which."""
    wagers = [read_wager(move)[1] / limit for move in bets if " " in move]
    return (float(bets[:1] == ("check",)), *wagers, *[0.0] * (MAX_WAGERS - len(wagers)))
