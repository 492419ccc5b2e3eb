"""Commerce's options."""

from dataclasses import replace
from typing import Self

from gamehost import Options, option


class CommerceOptions(Options):
    hands: int | None = option(
        None, "Hands in the game; none: twice the players; 0: until you leave", least=0
    )
    dealer: int = option(0, "The seat that deals first", least=0, most=4)
    max_swaps: int = option(30, "Swaps by one player that force a showdown; 0: never", least=0)

    def settle(self, seats: int) -> Self:
        if self.dealer >= seats:
            raise ValueError(f"The dealer must be a seat from 0 to {seats - 1}, not {self.dealer}.")
        return replace(self, hands=2 * seats) if self.hands is None else self
