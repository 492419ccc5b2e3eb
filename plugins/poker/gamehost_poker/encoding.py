"""Poker as numbers. docs/games/poker.md has the layout."""

from gamehost import DECK, Event
from gamehost.rl import Encoding
from gamehost_poker.hands import category, strength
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


class PokerEncoding(Encoding):
    """The seat's cards and discards, and the betting of this hand. Earlier hands are left out."""

    version = 1
    engine = "gamehost_poker.engine:PokerEngine"
    features = FLAGS + AMOUNTS

    options: PokerOptions

    def setup(self) -> None:
        self.actions = FIRST_WAGER + highest_limit(self.options)
        self.thrown: list[str] = []

    def hear(self, event: Event) -> None:
        if event["type"] == "replaced":
            self.thrown = list(event["thrown"])
        elif event["type"] in ("deal", "offer"):
            self.thrown = []

    def action(self, move: str, view: PokerView) -> int:
        verb, *rest = move.split()
        if verb in ("bet", "raise"):
            return FIRST_WAGER + int(rest[0]) - 1
        if verb in ("stand", "draw"):
            return FIRST_DRAW + sum(1 << view["hand"].index(card) for card in rest)
        return PLAIN_MOVES.index(verb)

    def observe(self, view: PokerView) -> list[float]:
        return [*self._flags(view), *self._amounts(view)]

    def _flags(self, view: PokerView) -> list[bool]:
        hand, seat = view["hand"], self.seat
        flags = []
        for position in range(5):
            rank, suit = divmod(_NUMBER_OF[hand[position]], SUITS) if hand else (None, None)
            flags += _one_hot(rank, RANKS) + _one_hot(suit, SUITS)
        flags += [card in self.thrown for card in DECK]
        flags += _one_hot(category(strength(hand)) if hand else None, CATEGORIES)
        flags += [view["phase"] == phase for phase in PHASES]
        flags.append(view["dealer"] == seat)
        for count in (view["drew"][seat], view["drew"][1 - seat]):
            flags += _one_hot(count, DRAW_SIZES)
        return flags

    def _amounts(self, view: PokerView) -> list[float]:
        options, limit = self.options, view["limit"]
        own, other = view["stacks"][self.seat], view["stacks"][1 - self.seat]
        most = LIMITS_IN_A_HAND * limit
        return [
            *_round_features(view["bets"][0], limit),
            *_round_features(view["bets"][1], limit),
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


def _one_hot(index: int | None, size: int) -> list[bool]:
    flags = [False] * size
    if index is not None:
        flags[index] = True
    return flags


def _round_features(bets: list[str], limit: int) -> list[float]:
    """Whether the round opened with a check, and then each wager. That fixes who made which."""
    wagers = [int(move.split()[1]) / limit for move in bets if " " in move]
    return [bets[:1] == ["check"], *wagers, *[0] * (MAX_WAGERS - len(wagers))]
