"""Commerce as numbers. docs/games/commerce.md has the layout."""

from array import array
from collections.abc import Sequence

from gamehost import DECK
from gamehost.rl import Encoding
from gamehost_commerce.hands import strength
from gamehost_commerce.options import CommerceOptions
from gamehost_commerce.types import CommerceView

PLAIN_MOVES = ("keep-hand", "take-widow", "knock")
FIRST_SWAP = len(PLAIN_MOVES)  # add 3 for each position in the hand, and 1 for each in the widow
ACTIONS = FIRST_SWAP + 9

RANKS, SUITS = 13, 4
CARD_FLAGS = RANKS + SUITS
BEST_STRENGTH = strength(["Ac", "Ad", "Ah"])

_NUMBER_OF = {card: number for number, card in enumerate(DECK)}
_FLAGS_OF = {
    card: array("f", [flag in (n // SUITS, RANKS + n % SUITS) for flag in range(CARD_FLAGS)])
    for card, n in _NUMBER_OF.items()
}


class CommerceEncoding(Encoding):
    """The cards in sight, and what each seat was seen to take, from the seat's own on."""

    version = 1
    engine = "gamehost_commerce.engine:CommerceEngine"
    actions = ACTIONS

    options: CommerceOptions

    def setup(self) -> None:
        flags = 3 + len(DECK) * (self.seats - 1) + 1 + 2 * self.seats  # those after the cards
        self.features = 6 * CARD_FLAGS + flags + amount_count(self.seats)
        self.blank_flags = array("f", [0]) * flags
        self.order = [(self.seat + offset) % self.seats for offset in range(self.seats)]

    def action(self, move: str, view: CommerceView) -> int:
        if move in PLAIN_MOVES:
            return PLAIN_MOVES.index(move)
        return FIRST_SWAP + 3 * view["hand"].index(move[5:7]) + view["widow"].index(move[8:])

    def observe(self, view: CommerceView) -> Sequence[float]:
        hand, known, seats = view["hand"], view["known"], self.seats
        flags = self.blank_flags[:]
        for position, card in enumerate(hand):
            if card in known[self.seat]:
                flags[position] = 1
        start = 3
        for seat in self.order[1:]:
            for card in known[seat]:
                flags[start + _NUMBER_OF[card]] = 1
            start += len(DECK)
        flags[start] = view["phase"] == "dealer"
        flags[start + 1 + (view["dealer"] - self.seat) % seats] = 1
        for seat in view["knocked"]:
            flags[start + 1 + seats + (seat - self.seat) % seats] = 1

        hands, max_swaps = self.options.hands, self.options.max_swaps
        swaps, wins, most_wins = view["swaps"], view["wins"], hands or view["hand_number"]
        amounts = [swaps[seat] / max_swaps if max_swaps else 0 for seat in self.order]
        amounts += [wins[seat] / most_wins for seat in self.order]
        amounts += strength(hand) / BEST_STRENGTH, view["hand_number"] / hands if hands else 0

        features = _card_flags(hand) + _card_flags(view["widow"]) + flags
        features.fromlist(amounts)
        return features


def _card_flags(cards: list[str]) -> "array[float]":
    a, b, c = cards
    return _FLAGS_OF[a] + _FLAGS_OF[b] + _FLAGS_OF[c]


def amount_count(seats: int) -> int:
    """The features that follow the flags."""
    return 2 * seats + 2
