"""What the words for a draw and for a bet have in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from gamehost_poker.expert.search import Search
from gamehost_poker.hands import TWO_PAIR, category, hand_name, strength

CATEGORIES = (
    *("no pair", "a pair", "two pair", "three of a kind"),
    *("a straight", "a flush", "a full house", "four of a kind"),
)
NOTABLE = 0.01  # a smaller chance, or gap between two, is given as no reason
CLEAR = 0.05  # a gap this wide is a reason on its own


@dataclass
class Choice(ABC):
    """One decision, with its moves valued against one kind of opponent."""

    cards: Sequence[str]
    values: dict[str, float]
    noise: float
    search: Search = field(compare=False)

    def __post_init__(self) -> None:
        self.best = max(self.values, key=self.values.__getitem__)
        self._spot = self.search.spot
        held = strength(self.cards)
        self._held = hand_name(held).split(", ")[category(held) == TWO_PAIR]

    def __call__(self, move: str) -> str:
        """Why the best move beats this one."""
        if move == self.best:
            return self.reason()
        if self.is_good(move):
            return f"{self._order()}; {self._option(move)} is about as good."
        return f"{self._order()}: {self._cause(move)}."

    def reason(self) -> str:
        other = max(self._contrasts(), key=self.values.__getitem__, default=None)
        return f"{self._order()}: {self._cause(other) if other else 'no bet is left to make'}."

    def is_good(self, move: str) -> bool:
        return round(self.values[self.best] - self.values[move], 2) <= self.noise

    def remark(self, fixed: Self) -> str | None:
        """What this opponent's habits offer, beyond the best move against the equilibrium."""
        # The model is too rough to tell one size of bet from another.
        alike = (move for move in self.values if _kind(move) == _kind(fixed.best))
        if self.is_good(usual := max(alike, key=self.values.__getitem__)):
            return None
        gain = self.values[self.best] - self.values[usual]
        dollars = f"${gain:,.0f}" if gain >= 2 else f"${gain:.2f}"
        habit = self._habit(fixed)
        return (
            f"{f'Your opponent {habit} that' if habit else 'Against the habits seen so far,'} "
            f"{self._option(self.best)} would win about {dollars} more "
            f"than {self._option(usual)}."
        )

    def themes(self) -> dict[str, str]:
        return {}

    def habits(self) -> dict[str, list[str]]:
        return {}

    @abstractmethod
    def words(self) -> dict[str, str]:
        """The moves that a person says otherwise than they are spelled."""

    @cached_property
    def ahead(self) -> float:
        """The chance of winning a showdown."""
        return float(self.search.showdown_chances(self.search.theirs).max())

    def _habit(self, fixed: Self) -> str | None:
        return None

    @abstractmethod
    def _order(self) -> str:
        """The best move, as advice."""

    @abstractmethod
    def _option(self, move: str) -> str:
        """A move, as a thing to compare."""

    @abstractmethod
    def _contrasts(self) -> list[str]:
        """The moves with another idea than the best one's."""

    @abstractmethod
    def _cause(self, other: str) -> str:
        """Why the best move beats this one."""


def _kind(move: str) -> tuple[str, int]:
    """The verb, and for a draw the number of cards."""
    return move.split()[0], move.count(" ")


def percent(chance: float) -> str:
    if chance < NOTABLE:
        return "under 1%"
    return "over 99%" if chance > 1 - NOTABLE else f"{chance:.0%}"
