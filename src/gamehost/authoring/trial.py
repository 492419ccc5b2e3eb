"""A random game as every seat saw it, and ways to play it again and compare."""

import json
from collections.abc import Iterator
from random import Random
from typing import Any

import msgspec

from gamehost.authoring.trail import Trail
from gamehost.core.luck import Override
from gamehost.core.setup import Setup
from gamehost.core.table import Table


class Finding(Exception):
    """A fault in the game. `check` names the check, if it is not the one that is running."""

    def __init__(self, message: str, check: str | None = None) -> None:
        super().__init__(message)
        self.check = check


class Skip(Exception):
    """The check does not apply to this game, for the reason in the message."""


class Frame(msgspec.Struct, frozen=True):
    """All that can be seen of a position. Views and new events are JSON, one a seat."""

    turn: int | None
    legal: tuple[str, ...]
    forms: tuple[str, ...]
    scores: list[int | float]
    views: list[bytes]
    events: list[bytes]


class Story(msgspec.Struct, frozen=True):
    """`frames[n]` is the position after `n` of the `moves`."""

    seats: int
    seed: str
    moves: list[str]
    frames: list[Frame]


class Trial:
    """A story, and what it takes to play it again."""

    def __init__(self, setup: Setup, story: Story, trail: Trail) -> None:
        self.setup = setup
        self.game = setup.game
        self.seats = story.seats
        self.moves = story.moves
        self.frames = story.frames
        self.trail = trail
        self.random = Random(story.seed)

    def table(self, override: Override | None = None) -> Table:
        """A new table, from which the trail starts again."""
        setup = self.setup
        self.trail.begin(self.seats, setup.seed)
        return Table(setup.game, self.seats, setup.options, setup.seed, override)

    def play(self, table: Table, move: str) -> str:
        self.trail.push(move)
        return table.play(move)

    def positions(self, override: Override | None = None) -> Iterator[tuple[int, Table]]:
        """Play the story again, pausing with the number of moves made."""
        table = self.table(override)
        yield 0, table
        for step, move in enumerate(self.moves, 1):
            self.play(table, move)
            yield step, table

    def sample(self, count: int) -> set[int]:
        """The first position, the last, and up to `count` others."""
        steps = range(len(self.frames))
        return {0, steps[-1], *self.random.sample(steps, min(count, len(steps)))}

    def expect(self, table: Table, step: int, complaint: str) -> None:
        """Raise `complaint`, with its {} filled, unless the table is as the story has it."""
        if (frame := take_frame(table)) != self.frames[step]:
            raise Finding(complaint.replace("{}", frame_difference(self.frames[step], frame)))


def take_frame(table: Table) -> Frame:
    """This takes the events that are waiting."""
    seats = range(table.seats)
    return Frame(
        table.turn,
        table.legal,
        table.forms(),
        table.scores(),
        [encoded(table.view(seat), "view") for seat in seats],
        [encoded(table.events(seat), "event") for seat in seats],
    )


def drop_events(table: Table) -> None:
    for seat in range(table.seats):
        table.events(seat)


def encoded(data: object, kind: str) -> bytes:
    try:
        return msgspec.json.encode(data)
    except (TypeError, ValueError, OverflowError, RecursionError) as error:
        raise Finding(f"One of the game's {kind}s is not JSON. {error}.", "json") from None


def frame_difference(first: Frame, second: Frame) -> str:
    """The first thing in which two unequal frames differ, in words."""
    for kind, ours, theirs in (
        ("view", first.views, second.views),
        ("events", first.events, second.events),
    ):
        for seat, (one, other) in enumerate(zip(ours, theirs, strict=True)):
            if one != other:
                return difference(f"seat {seat}'s {kind}", json.loads(one), json.loads(other))
    name = next(f for f in Frame.__struct_fields__ if getattr(first, f) != getattr(second, f))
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
