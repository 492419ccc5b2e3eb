"""All chance in a game: repeatable from a seed, and open to a rig.

The bytes of a stream are BLAKE2b digests of key, stream name and block number. Records store
only the seed, so the way that bytes become outcomes can never change.
"""

from bisect import bisect
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from copy import deepcopy
from functools import cache
from hashlib import blake2b
from itertools import accumulate
from operator import length_hint
from typing import Any, TypeVar

from gamehost.core.cards import parse_card
from gamehost.core.dealing import fitting_deal
from gamehost.core.errors import BadRig
from gamehost.core.text import quoted

T = TypeVar("T")
SeenBy = int | Collection[int] | None

# Given the possible outcomes, the index that the seed chose and who sees it: the index to use.
Override = Callable[[Sequence[Any], int, SeenBy], int]

NEW_KEY = "new luck"  # in a copy's memo: the key that its streams are to start afresh from

# By the number of outcomes: the bytes from this one up would bias a choice among them.
_FAIR_LIMITS = (0, *(256 - 256 % outcomes for outcomes in range(1, 257)))


class Luck:
    """A stream of chance outcomes.

    `seen_by` declares an outcome secret from all but that seat or those seats. It hides nothing
    by itself: it tells `gamehost check` what the other seats' views must not show.
    """

    __slots__ = ("_block", "_blocks", "_bytes", "_override", "_prefix")

    def __init__(self, prefix: bytes, override: Override | None) -> None:
        self._prefix = prefix
        self._override = override
        self._blocks = 1
        self._block = blake2b(prefix).digest()
        self._bytes: Iterator[int] = iter(self._block)

    def __deepcopy__(self, memo: dict[Any, Any]) -> "Luck":
        if key := memo.get(NEW_KEY):
            twin = memo[id(self)] = Luck(key + self._prefix[len(key) :], None)
            return twin
        twin = memo[id(self)] = Luck.__new__(Luck)
        twin._prefix, twin._blocks = self._prefix, self._blocks
        twin._override = None if self._override is None else deepcopy(self._override, memo)
        twin._block = self._block[len(self._block) - length_hint(self._bytes) :]
        twin._bytes = iter(twin._block)
        return twin

    def stream(self, name: str) -> "Luck":
        """A stream whose outcomes depend on the seed and `name` alone, not on earlier draws.

        The same name gives the same outcomes again, so number them: `f"hand {number}"`.
        """
        return Luck(self._prefix + b"/" + name.encode(), self._override)

    def pick(
        self, items: Sequence[T], *, weights: Sequence[float] | None = None, seen_by: SeenBy = None
    ) -> T:
        """One of `items`, each as likely as the next unless `weights` says otherwise."""
        if weights is None:
            index = self._below(len(items))
        else:
            items = [item for item, weight in zip(items, weights, strict=True) if weight > 0]
            bounds = list(accumulate(weight for weight in weights if weight > 0))
            point = self._below(1 << 56) / (1 << 56) * bounds[-1]
            index = bisect(bounds, point, hi=len(bounds) - 1)
        return items[self._override(items, index, seen_by) if self._override else index]

    def roll(self, count: int, sides: int = 6, *, seen_by: SeenBy = None) -> list[int]:
        """`count` dice, each from 1 to `sides`."""
        dice: list[int] = []
        if not self._override and 0 < sides <= 256 and count > 0:
            # What `pick` would give, without two calls for each die.
            faces = _faces_by_byte(sides)
            for byte in self._bytes:
                if face := faces[byte]:
                    dice.append(face)
                    count -= 1
                    if not count:
                        return dice
        for _ in range(count):
            dice.append(self.pick(range(1, sides + 1), seen_by=seen_by))
        return dice

    def draw(self, pile: list[T], count: int, *, seen_by: SeenBy = None) -> list[T]:
        """Take `count` random items out of `pile`, as from the top of a shuffled deck."""
        drawn: list[T] = []
        size = len(pile)
        if count > size:
            raise ValueError(f"cannot draw {count} from a pile of {size}")
        if not self._override and size <= 256 and count > 0:
            # What the loop below would give, without a call for each item.
            size_after = size - count
            for byte in self._bytes:
                if byte < _FAIR_LIMITS[size]:
                    drawn.append(pile.pop(byte % size))
                    size -= 1
                    if size == size_after:
                        return drawn
        while len(drawn) < count:
            index = self._below(len(pile))
            if self._override:
                index = self._override(pile, index, seen_by)
            drawn.append(pile.pop(index))
        return drawn

    def deal(
        self,
        cards: Iterable[T],
        sizes: Iterable[int],
        *,
        barred: Sequence[Collection[T]] | None = None,
        seen_by: Sequence[SeenBy] | None = None,
    ) -> list[list[T]]:
        """All of `cards`, in hands of these sizes. Every deal that fits is equally likely.

        `barred[i]` holds the cards that hand `i` cannot have, and `seen_by[i]` says who sees it.
        """
        pile, left = list(cards), list(sizes)
        barred = [()] * len(left) if barred is None else barred
        seen_by = [None] * len(left) if seen_by is None else seen_by
        if sum(left) != len(pile) or min(left, default=0) < 0:
            raise ValueError(f"cannot deal {len(pile)} cards into hands of {left}")
        if isinstance(seen_by, int) or not len(barred) == len(seen_by) == len(left):
            raise ValueError(f"barred and seen_by need an entry for each of {len(left)} hands")
        hands = fitting_deal(pile, left, barred, self._below)
        if not self._override:
            return hands
        for number, hand in enumerate(hands):  # an override is offered each card, as by `draw`
            for place, dealt in enumerate(hand):
                choices = [card for card in pile if card not in barred[number]]
                card = choices[self._override(choices, choices.index(dealt), seen_by[number])]
                pile.remove(card)
                left[number] -= 1
                if card != dealt:
                    rest = fitting_deal(pile, left, barred, self._below)
                    hand[place:], hands[number + 1 :] = [card, *rest[number]], rest[number + 1 :]
        return hands

    def _below(self, bound: int) -> int:
        """A number under `bound`. Values past the last whole multiple of it would bias it."""
        if bound < 1:
            raise ValueError("there is nothing to pick from")
        width = ((bound - 1).bit_length() + 7) // 8 or 1
        span = 256**width
        while True:
            value = 0
            for _ in range(width):
                value = value << 8 | self._byte()
            if value < span - span % bound:
                return value % bound

    def _byte(self) -> int:
        byte = next(self._bytes, None)
        if byte is None:
            self._block = blake2b(b"%b\0%d" % (self._prefix, self._blocks)).digest()
            self._bytes = iter(self._block)
            self._blocks += 1
            return next(self._bytes)
        return byte


@cache
def _faces_by_byte(sides: int) -> tuple[int, ...]:
    """0 for a byte that is passed over."""
    return tuple(byte % sides + 1 if byte < _FAIR_LIMITS[sides] else 0 for byte in range(256))


class Rig:
    """An override that gives the listed outcomes in turn, and then lets the seed choose."""

    def __init__(self, entries: Sequence[str | int]) -> None:
        self._entries = entries
        self._used = 0

    def __call__(self, items: Sequence[Any], index: int, seen_by: SeenBy) -> int:
        if self._used == len(self._entries):
            return index
        entry = str(self._entries[self._used])
        self._used += 1
        if isinstance(items, range):  # may be too long to list
            if entry.removeprefix("-").isdecimal() and len(entry) < 100 and int(entry) in items:
                return items.index(int(entry))
        else:
            for spelling in (str, _loosely):
                names = [spelling(str(item)) for item in items]
                if spelling(entry) in names:
                    return names.index(spelling(entry))
        raise BadRig(
            f"Entry {self._used} of the rig, {quoted(entry)}, cannot occur here: "
            "it is no such outcome, or has been drawn already."
        )


def _loosely(name: str) -> str:
    return parse_card(name) or name.lower()
