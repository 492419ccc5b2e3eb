"""The same game with one chance outcome changed, and every other as it was."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from gamehost.check.trial import Finding, Snapshot, Trial, brief, drop_events, take_snapshot
from gamehost.core.errors import IllegalMove, PluginError
from gamehost.core.luck import Luck, SeenBy


class Draw(NamedTuple):
    """One chance outcome, drawn during move number `step` by the line of code at `site`."""

    step: int
    items: Sequence[Any]
    outcome: Any
    knowers: frozenset[int]
    site: str


def watch_draws(trial: Trial) -> list[Draw]:
    """Every outcome in the trial, in order."""
    draws = []

    def watch(items: Sequence[Any], index: int, seen_by: SeenBy) -> int:
        kept = items if isinstance(items, range) else list(items)
        step = len(trial.location.moves)
        draws.append(Draw(step, kept, items[index], _knowers(seen_by, trial.seats), _site()))
        return index

    for _, table in trial.positions(watch):
        drop_events(table)
    return draws


def _knowers(seen_by: SeenBy, seats: int) -> frozenset[int]:
    everyone = frozenset(range(seats))
    if seen_by is None:
        return everyone
    knowers = frozenset([seen_by] if isinstance(seen_by, int) else seen_by)
    if not knowers <= everyone:
        raise Finding(f"seen_by names a seat that does not exist: {brief(seen_by)}.")
    return knowers


def _site() -> str:
    frame = sys._getframe(2)
    while frame.f_back and frame.f_globals["__name__"] == Luck.__module__:
        frame = frame.f_back
    return f"{frame.f_globals['__name__']}, line {frame.f_lineno}"


class Counterfactual:
    """The trial, had draw `number` come out as `outcome`.

    `knowers` are the seats that have been allowed to see an outcome that differs so far.
    """

    def __init__(self, trial: Trial, draws: Sequence[Draw], number: int, outcome: Any) -> None:
        self.outcome = outcome
        self.knowers: set[int] = set()
        self._trial = trial
        self._draws = draws
        self._number = number

    def snapshots(self, last_step: int) -> Iterator[tuple[int, Snapshot]]:
        """The positions from the draw on, for as long as the trial's moves can be played."""
        trial, draws = self._trial, self._draws
        made = 0

        def steer(items: Sequence[Any], index: int, seen_by: SeenBy) -> int:
            nonlocal made
            number, made = made, made + 1
            if number < self._number:
                return index
            if number > self._number and number < len(draws):
                # A card that has gone elsewhere shifts the pile: follow outcomes, not places.
                with suppress(ValueError):
                    return _find(items, draws[number].outcome, index)
            self.knowers |= _knowers(seen_by, trial.seats)
            with suppress(ValueError):
                swap = self.outcome if number == self._number else draws[self._number].outcome
                return _find(items, swap, index)
            return (index + 1) % len(items)  # objects that never compare equal

        with suppress(IllegalMove, PluginError):
            for step, table in trial.positions(steer):
                if step < draws[self._number].step:
                    drop_events(table)
                    continue
                if table.turn is None or trial.snapshots[step].turn is None:
                    return  # at the end everything may be shown
                yield step, take_snapshot(table)
                if step == last_step or table.turn != trial.snapshots[step].turn:
                    return


def _find(items: Sequence[Any], outcome: Any, likely: int) -> int:
    if items[likely] == outcome:
        return likely
    return (items if isinstance(items, range) else list(items)).index(outcome)


def other_outcomes(trial: Trial, draws: Sequence[Draw], number: int, count: int) -> list[Any]:
    """What else the draw could have given. Those that no later draw gives come first."""
    draw = draws[number]
    later = {repr(other.outcome) for other in draws[number:] if other.step == draw.step}
    places = trial.random.sample(range(len(draw.items)), min(len(draw.items), 60))
    others = {repr(draw.items[place]): draw.items[place] for place in places}
    others.pop(repr(draw.outcome), None)
    return [others[name] for name in sorted(others, key=later.__contains__)[:count]]
