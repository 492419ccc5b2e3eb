"""Commerce as numbers. docs/games/commerce.md has the layout."""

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

_FLAGS_OF = {
    card: [flag in (number // SUITS, RANKS + number % SUITS) for flag in range(CARD_FLAGS)]
    for number, card in enumerate(DECK)
}


class CommerceEncoding(Encoding):
    """The cards in sight, and what each seat was seen to take, from the seat's own on."""

    version = 1
    engine = "gamehost_commerce.engine:CommerceEngine"
    actions = ACTIONS

    options: CommerceOptions

    def setup(self) -> None:
        flags = 6 * CARD_FLAGS + 3 + len(DECK) * (self.seats - 1) + 1 + 2 * self.seats
        self.features = flags + amount_count(self.seats)

    def action(self, move: str, view: CommerceView) -> int:
        if move in PLAIN_MOVES:
            return PLAIN_MOVES.index(move)
        _, gave, took = move.split()
        return FIRST_SWAP + 3 * view["hand"].index(gave) + view["widow"].index(took)

    def observe(self, view: CommerceView) -> list[float]:
        seats = [(self.seat + offset) % self.seats for offset in range(self.seats)]
        hands, max_swaps = self.options.hands, self.options.max_swaps
        return [
            *(flag for card in view["hand"] + view["widow"] for flag in _FLAGS_OF[card]),
            *(card in view["known"][self.seat] for card in view["hand"]),
            *(card in view["known"][seat] for seat in seats[1:] for card in DECK),
            view["phase"] == "dealer",
            *(seat == view["dealer"] for seat in seats),
            *(seat in view["knocked"] for seat in seats),
            *(view["swaps"][seat] / max_swaps if max_swaps else 0 for seat in seats),
            *(view["wins"][seat] / (hands or view["hand_number"]) for seat in seats),
            strength(view["hand"]) / BEST_STRENGTH,
            view["hand_number"] / hands if hands else 0,
        ]


def amount_count(seats: int) -> int:
    """The features that follow the flags."""
    return 2 * seats + 2
