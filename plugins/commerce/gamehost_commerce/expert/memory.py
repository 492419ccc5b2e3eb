"""What the events have shown: each player's moves in this hand, and its habits in recent ones."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from gamehost import Event
from gamehost_commerce.expert.cards import Cards, Chances, numbers
from gamehost_commerce.expert.habits import USUAL, classify, habits

# These bound the work for a move, however long a game or a hand has run.
_HANDS_REMEMBERED = 40
_MOVES_REMEMBERED = 8


class Move(NamedTuple):
    widow: tuple[str, ...]  # as the player found it
    gave: str | None = None  # None for a knock
    took: str | None = None


@dataclass
class Hand:
    """The public record of one hand."""

    widow: list[str]
    declined: list[str] | None = None  # the widow, if the dealer kept its hand instead
    moves: defaultdict[int, deque[Move]] = field(
        default_factory=lambda: defaultdict(partial(deque, maxlen=_MOVES_REMEMBERED))
    )
    shown: Sequence[Sequence[str]] = ()

    def rewind(self, seat: int, held: Sequence[str]) -> Iterator[tuple[Cards, Cards, int | None]]:
        """From its last move back: what `seat` had in place of `held`, the widow, and its swap."""
        cards = list(held)
        for widow, gave, took in reversed(self.moves[seat]):
            swap = None
            if gave and took:
                position = cards.index(took)
                cards[position] = gave
                swap = 3 * position + widow.index(took)
            yield numbers(cards), numbers(widow), swap

    def is_whole(self, seat: int) -> bool:
        """Whether rewinding is sure to reach the first move of `seat`."""
        return len(self.moves[seat]) < _MOVES_REMEMBERED

    @cached_property
    def counts(self) -> Chances:
        """Each seat's moves by position and kind, which the showdown has laid bare."""
        counts = np.zeros((len(self.shown), *USUAL.shape))
        for seat, held in enumerate(self.shown):
            for hand, widow, swap in self.rewind(seat, held):
                position, kind, _ = classify(hand[:, None], widow, swap)
                counts[seat, position[0], kind[0]] += 1
        return counts


class Memory:
    def __init__(self) -> None:
        self.hand = Hand([])
        self._finished: deque[Hand] = deque(maxlen=_HANDS_REMEMBERED)

    def learn(self, events: Iterable[Event]) -> None:
        for event in events:
            hand = self.hand
            match event["type"]:
                case "deal":
                    self.hand = Hand(list(event["widow"]))
                case "keep-hand":
                    hand.declined = hand.widow.copy()
                case "take-widow":
                    hand.widow = list(event["gave"])
                case "knock":
                    hand.moves[event["seat"]].append(Move(tuple(hand.widow)))
                case "swap":
                    gave, took = event["gave"], event["took"]
                    hand.moves[event["seat"]].append(Move(tuple(hand.widow), gave, took))
                    hand.widow[hand.widow.index(took)] = gave
                case "showdown":
                    hand.shown = event["hands"]
                    self._finished.append(hand)

    def habits(self, seats: int) -> list[Chances]:
        counts = sum((hand.counts for hand in self._finished), np.zeros((seats, *USUAL.shape)))
        return [habits(seen) for seen in counts]
