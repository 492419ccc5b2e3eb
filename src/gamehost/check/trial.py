"""A random game as every seat saw it, and ways to play it again and compare."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterator
from random import Random
from typing import Any

import msgspec

from gamehost.check.location import Location
from gamehost.check.report import Failure
from gamehost.core.jsonline import encode_json
from gamehost.core.luck import Override
from gamehost.core.setup import Setup
from gamehost.core.table import Table
from gamehost.core.text import plain_text


class Finding(Exception):
    """A fault in the game. `check` names the check, if it is not the one that is running."""

    def __init__(self, message: str, check: str | None = None) -> None:
        super().__init__(message)
        self.check = check


class Skip(Exception):
    """The check does not apply to this game, for the reason in the message."""


class Snapshot(msgspec.Struct, frozen=True):
    """All that can be seen of a position. Views and new events are JSON, one a seat."""

    turn: int | None
    legal: tuple[str, ...]
    forms: tuple[str, ...]
    scores: list[int | float]
    views: list[bytes]
    events: list[bytes]


class SampleGame(msgspec.Struct, frozen=True):
    """`snapshots[n]` is the position after `n` of the `moves`."""

    seats: int
    seed: str
    moves: list[str]
    snapshots: list[Snapshot]


class Trial:
    """A sample game, and what it takes to play it again."""

    def __init__(self, setup: Setup, sample_game: SampleGame, location: Location) -> None:
        self.setup = setup
        self.game = setup.game
        self.seats = sample_game.seats
        self.moves = sample_game.moves
        self.snapshots = sample_game.snapshots
        self.location = location
        self.random = Random(sample_game.seed)

    def table(self, override: Override | None = None) -> Table:
        """A new table, from which the location is followed."""
        setup = self.setup
        self.location.begin(self.seats, setup.seed)
        return Table(setup.game, self.seats, setup.options, setup.seed, override)

    def play(self, table: Table, move: str) -> str:
        self.location.push(move)
        return table.play(move)

    def positions(self, override: Override | None = None) -> Iterator[tuple[int, Table]]:
        """Play the sample again, pausing with the number of moves made."""
        table = self.table(override)
        yield 0, table
        for step, move in enumerate(self.moves, 1):
            self.play(table, move)
            yield step, table

    def failure(self, check: str, message: str, step: int) -> Failure:
        """A fault that shows after that many of the moves."""
        return Failure(check, message, self.seats, self.setup.seed, self.moves[:step])

    def sample(self, count: int) -> set[int]:
        """The first position, the last, and up to `count` others."""
        steps = range(len(self.snapshots))
        return {0, steps[-1], *self.random.sample(steps, min(count, len(steps)))}

    def expect(self, table: Table, step: int, complaint: str) -> None:
        """Raise `complaint`, with its {} filled, unless the table is as the sample has it."""
        if (snapshot := take_snapshot(table)) != self.snapshots[step]:
            raise Finding(
                complaint.replace("{}", snapshot_difference(self.snapshots[step], snapshot))
            )


class Survey(ABC):
    """A check that is given every trial, since it takes many games to judge."""

    @abstractmethod
    def __call__(self, trial: Trial) -> None: ...

    @abstractmethod
    def conclusions(self) -> Iterator[Failure | str]:
        """Failures and notes, once all games are played."""


def take_snapshot(table: Table) -> Snapshot:
    """This takes the events that are waiting."""
    seats = range(table.seats)
    return Snapshot(
        table.turn,
        tuple(map(plain_text, table.legal)),
        tuple(map(plain_text, table.forms())),
        table.scores(),
        [encoded(table.view(seat), "view") for seat in seats],
        [encoded(table.events(seat), "event") for seat in seats],
    )


def drop_events(table: Table) -> None:
    for seat in range(table.seats):
        table.events(seat)


def encoded(data: object, kind: str) -> bytes:
    try:
        return encode_json(data)
    except (TypeError, ValueError, OverflowError, RecursionError) as error:
        raise Finding(f"One of the game's {kind}s is not JSON. {error}.", "json") from None


def snapshot_difference(first: Snapshot, second: Snapshot) -> str:
    """The first thing in which two unequal snapshots differ, in words."""
    for kind, ours, theirs in (
        ("view", first.views, second.views),
        ("events", first.events, second.events),
    ):
        for seat, (one, other) in enumerate(zip(ours, theirs, strict=True)):
            if one != other:
                return difference(f"seat {seat}'s {kind}", json.loads(one), json.loads(other))
    name = next(f for f in Snapshot.__struct_fields__ if getattr(first, f) != getattr(second, f))
    return difference(name, getattr(first, name), getattr(second, name))


def view_difference(seat: int, first: bytes, second: bytes) -> str:
    return difference(f"seat {seat}'s view", json.loads(first), json.loads(second))


def difference(name: str, first: Any, second: Any) -> str:
    """The innermost part of JSON data that differs, as `name['a'][0] is 2, not 1`."""
    keys: Any = ()
    if isinstance(first, dict) and isinstance(second, dict) and list(first) == list(second):
        keys = first
    elif isinstance(first, list) and isinstance(second, list) and len(first) == len(second):
        keys = range(len(first))
    for key in keys:
        if repr(first[key]) != repr(second[key]):
            return difference(f"{name}[{key!r}]", first[key], second[key])
    return f"{name} is {brief(second)}, not {brief(first)}"


def brief(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 120 else f"{text[:120]}..."
