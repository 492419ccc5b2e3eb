"""What a player is handed, and what it hands back."""

from collections.abc import Callable
from functools import cached_property
from random import Random
from typing import Any, Self

import msgspec

from gamehost.core.copying import copy_state
from gamehost.core.errors import PLUGIN_FAILURES
from gamehost.core.game import Event, Game, View
from gamehost.core.options import Options
from gamehost.core.outcome import Teams
from gamehost.core.parts import traits_of
from gamehost.core.seeds import derive_key
from gamehost.core.setup import Setup, teams_for
from gamehost.core.table import Table, fit_to_view, with_new_luck

_SPARE_EVENTS = 100  # of earlier rounds, which a seat may hold before they are dropped


class SeatContext:
    """What one seat knows for the whole of a game. It holds neither the seed nor the rig."""

    __slots__ = (
        "_random",
        "_trim_at",
        "game",
        "key",
        "name",
        "options",
        "past",
        "players",
        "seat",
        "traits",
    )

    def __init__(
        self,
        name: str,
        game: type[Game],
        seat: int,
        players: tuple[str, ...],
        options: Options,
        key: bytes,
    ) -> None:
        """`key` is the seat's own randomness."""
        self.name = name
        self.game = game
        self.traits = traits_of(game)
        self.seat = seat
        self.players = players
        self.options = options
        self.key = key
        self.past: list[Event] = []  # only what `imagine` needs, and only ever added to
        self._trim_at = _SPARE_EVENTS
        self._random: Random | None = None

    @classmethod
    def of(cls, setup: Setup, seat: int, purpose: str = "bot") -> Self:
        key = derive_key(setup.seed, f"{purpose} {seat} {setup.rotation}")
        return cls(setup.name, setup.game, seat, setup.names, setup.options, key)

    def reseeded(self, setup: Setup, purpose: str) -> Self:
        """The same knowledge, with other randomness."""
        context = self.of(setup, self.seat, purpose)
        context.past = self.past
        return context

    def remember(self, events: list[Event]) -> tuple[list[Event], int]:
        """The seat's past, and its length now: a turn may be kept while the game goes on."""
        past = self.past
        past += events
        if (length := len(past)) > self._trim_at:  # only now and then: this is on every turn
            past = self.past = self.this_round(past)
            length = len(past)
            self._trim_at = 2 * length + _SPARE_EVENTS
        return past, length

    def this_round(self, events: list[Event]) -> list[Event]:
        """Those from the latest `round_event` on."""
        round_event = self.traits.round_event
        for start in range(len(events) - 1, 0, -1) if round_event else ():
            if events[start].get("type") == round_event:
                return events[start:]
        return events

    @property
    def teams(self) -> Teams | None:
        return teams_for(self.game, len(self.players), self.options)

    @property
    def bot_seed(self) -> int:
        return int.from_bytes(self.key[:4])

    @property
    def random(self) -> Random:
        if self._random is None:  # seeding costs as much as several moves
            self._random = Random(int.from_bytes(self.key))
        return self._random


class Turn(msgspec.Struct, frozen=True, dict=True):
    """A seat's turn to move: all that a bot is ever given."""

    seat: int
    view: View
    events: list[Event]
    legal: tuple[str, ...]
    forms: tuple[str, ...]
    _context: SeatContext
    # For `imagine`: what `SeatContext.remember` gave, or a copy of a game that has no secrets.
    _basis: tuple[list[Event], int] | Table | None = None

    @property
    def players(self) -> tuple[str, ...]:
        """The players' names, in seat order."""
        return self._context.players

    @property
    def teams(self) -> Teams | None:
        """The seats of each side, or None if each seat plays for itself."""
        return self._context.teams

    @property
    def options(self) -> Any:
        """The game's options, as an instance of its `Options` class."""
        return self._context.options

    @property
    def random(self) -> Random:
        """This seat's own randomness, repeatable with the game's seed."""
        context = self._context
        return context._random or context.random  # asked on every move, so a call is saved

    def imagine(self) -> Table:
        """A table that fits what this seat knows, with fresh guesses for all that is hidden."""
        return imagine_table(self, str(self.random.getrandbits(64)))

    @cached_property
    def _past(self) -> list[Event]:
        """The seat's past, for a game whose `imagine` takes it."""
        assert isinstance(self._basis, tuple)
        past, length = self._basis
        return copy_state(self._context.this_round(past[:length]), {})


class _SharingTurn(Turn, frozen=True):
    """Other seats are told the same event objects, so a bot that reads them gets copies."""

    @cached_property  # type: ignore[misc]
    def events(self) -> list[Event]:
        return copy_state(shared_events(self), {})


# A turn's events with no copy made, for the host to encode.
shared_events: Callable[[Turn], list[Event]] = vars(Turn)["events"].__get__


def imagine_table(turn: Turn, seed: str) -> Table:
    """`Turn.imagine`, with the luck of `seed`."""
    if isinstance(turn._basis, Table):
        return with_new_luck(turn._basis, seed)
    context = turn._context
    table = Table(context.game, len(context.players), context.options, seed)
    view = copy_state(turn.view, {})  # the imagined game may keep its parts, and change them
    if turn._basis is None:
        return fit_to_view(table, turn.seat, view)
    return fit_to_view(table, turn.seat, view, turn._past)


def next_turn(table: Table, context: SeatContext) -> Turn:
    """The turn of the seat to move. It takes that seat's waiting events.

    This is on the path of every move, so it spares itself the calls of `take` and `Table.view`.
    """
    seat, traits = context.seat, context.traits
    forms = table.forms() if traits.has_forms else ()
    waiting = table._log.own[seat]
    if waiting._shared:
        events = waiting.take()
    else:
        events = waiting.newest.copy()
        waiting.newest.clear()
    basis: tuple[list[Event], int] | Table | None = None
    if traits.imagines_from_events:
        basis = context.remember(events)
    elif traits.is_perfect:
        basis = with_new_luck(table, "")
    try:
        view = table._game.view(seat)
    except PLUGIN_FAILURES as error:
        table._abandon(error)
    return _SharingTurn(seat, view, events, table.legal, forms, context, basis)


class Reply(msgspec.Struct, frozen=True):
    """A move with table talk, or with a `note` for the bot's own trace that no seat sees."""

    move: str
    say: str | None = None
    note: str | None = None


# A function, or a class that is made afresh for each seat in each game.
Bot = Callable[[Turn], str | Reply] | type[Callable[[Turn], str | Reply]]
