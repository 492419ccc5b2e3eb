"""How much of a game's result was luck, measured at each chance event.

The luck of a move that drew on chance is the game's `estimate()` after it, less the mean estimate
after the same move with other luck. Its expectation is zero however rough the estimate is. This is
MIVAT (White and Bowling), with the mean taken by sampling.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from math import fsum
from typing import Any

from gamehost.core.luck import Rig, SeenBy
from gamehost.core.setup import Setup
from gamehost.core.table import Table, estimate_of, stop_events, with_new_luck

OTHER_OUTCOMES = 32  # one part in this many of the luck's variance is left unmeasured


def game_luck(setup: Setup, moves: Iterable[str]) -> list[float]:
    """Each seat's luck over these moves, higher being better. The game must have `estimate`."""
    events = [luck for _, luck in chance_events(setup, moves)]
    return [fsum(luck[seat] for luck in events) for seat in range(len(setup.players))]


def chance_events(setup: Setup, moves: Iterable[str]) -> Iterator[tuple[int, list[float]]]:
    """The number of each move that drew on chance, 0 for the first deal, and each seat's luck."""
    draws = _Draws(setup)
    new_table = partial(Table, setup.game, len(setup.players), setup.options)
    # Only making a move shows whether it draws, so a second table stays one move behind.
    after, before = new_table(setup.seed, draws), setup.table()
    for table in (after, before):
        stop_events(table, range(table.seats))

    def luck_against(other: Callable[[str], Table]) -> list[float]:
        others = [estimate_of(other(seed)) for seed in draws.other_seeds()]
        sign = -1 if setup.low_wins else 1
        return [
            sign * fsum(real - estimate[seat] for estimate in others) / len(others)
            for seat, real in enumerate(estimate_of(after))
        ]

    if draws.latest:
        yield 0, luck_against(new_table)
    for number, move in enumerate(moves, 1):
        after.play(move)
        if draws.latest:
            yield number, luck_against(partial(_played_again, before, move))
        before.play(move)


def _played_again(before: Table, move: str, seed: str) -> Table:
    table = with_new_luck(before, seed)
    table.play(move)
    return table


class _Draws:
    """An override that only notes what is drawn."""

    def __init__(self, setup: Setup) -> None:
        self.latest: list[int] = []
        self._seed = setup.seed
        self._rig = Rig(setup.rig)
        self._times: Counter[tuple[int, ...]] = Counter()

    def __call__(self, items: Sequence[Any], index: int, seen_by: SeenBy) -> int:
        self.latest.append(index)
        return self._rig(items, index, seen_by)

    def other_seeds(self) -> list[str]:
        """For the latest draws, which are then forgotten.

        They are named for what was drawn, and not for the move's number. The games of one deal then
        measure the same cards against the same others, and that error cancels between them too.
        """
        drawn = tuple(self.latest)
        self.latest.clear()
        self._times[drawn] += 1
        event = f"{self._seed}\0other luck {drawn} {self._times[drawn]}"
        return [f"{event} {number}" for number in range(OTHER_OUTCOMES)]
