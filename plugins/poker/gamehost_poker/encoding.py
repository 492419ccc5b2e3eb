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
CATEGORIES = 9
DRAW_SIZES = 6
ROUND_FEATURES = 1 + MAX_WAGERS
FLAGS = 5 * (RANKS + SUITS) + len(DECK) + CATEGORIES + len(PHASES) + 1 + 2 * DRAW_SIZES
AMOUNTS = 2 * ROUND_FEATURES + 7
LIMITS_IN_A_HAND = 2 * MAX_WAGERS  # the most that one seat can wager

_NUMBER_OF = {card: number for number, card in enumerate(DECK)}
_BLANK_FLAGS = array("f", [0] * FLAGS)
# Where each group of flags begins.
_THROWN = 5 * (RANKS + SUITS)
_CATEGORY = _THROWN + len(DECK)
_PHASE = _CATEGORY + CATEGORIES
_DEALER = _PHASE + len(PHASES)
_RANK_AND_SUIT = [
    {card: (start + n // SUITS, start + RANKS + n % SUITS) for card, n in _NUMBER_OF.items()}
    for start in range(0, _THROWN, RANKS + SUITS)
]


class PokerEncoding(Encoding):
    """The seat's cards and discards, and the betting of this hand. Earlier hands are left out."""

    version = 1
    engine = "gamehost_poker.engine:PokerEngine"
    heard_types = ("replaced", "deal", "offer")
    features = FLAGS + AMOUNTS

    options: PokerOptions

    def setup(self) -> None:
        self.actions = FIRST_WAGER + highest_limit(self.options)
        self.thrown: list[str] = []
        self.drawing: list[str] = []  # the hand whose moves `draws` numbers
        self.draws: dict[str, int] = {}

    def hear(self, event: Event) -> None:
        self.thrown = event["thrown"] if event["type"] == "replaced" else []

    def action(self, move: str, view: PokerView) -> int:
        if view["phase"] != "draw":
            return _betting_action(move)
        if view["hand"] != self.drawing:
            self.drawing = list(view["hand"])
            self.draws = dict(zip(draw_moves(self.drawing), count(FIRST_DRAW)))
        return self.draws[move]

    def observe(self, view: PokerView) -> Sequence[float]:
        features = self._flags(view)
        features.fromlist(self._amounts(view))
        return features

    def _flags(self, view: PokerView) -> "array[float]":
        hand, seat, flags = view["hand"], self.seat, _BLANK_FLAGS[:]
        for position, card in enumerate(hand):
            rank, suit = _RANK_AND_SUIT[position][card]
            flags[rank] = flags[suit] = 1
        for card in self.thrown:
            flags[_THROWN + _NUMBER_OF[card]] = 1
        if hand:
            flags[_CATEGORY + category(strength(hand))] = 1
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
            view["pot"] / (2 * (min(options.ante, options.bankroll) + most)),
            min(own, other, most) / most,
            own / (2 * options.bankroll),
            other / (2 * options.bankroll),
            limit / highest_limit(options),
            view["hand_number"] / options.hands if options.hands else 0,
        ]


def highest_limit(options: PokerOptions) -> int:
    return options.limit << MAX_DOUBLINGS


@lru_cache(maxsize=2048)
def _betting_action(move: str) -> int:
    return PLAIN_MOVES.index(move) if move in PLAIN_MOVES else FIRST_WAGER + read_wager(move)[1] - 1


@lru_cache(maxsize=2048)
def _round_features(limit: int, *bets: str) -> tuple[float, ...]:
    """Whether the round opened with a check, and then each wager. That fixes who made which."""
    wagers = [read_wager(move)[1] / limit for move in bets if " " in move]
    return (bets[:1] == ("check",), *wagers, *[0] * (MAX_WAGERS - len(wagers)))
