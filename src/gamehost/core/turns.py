"""What a player is handed, and what it hands back."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

import msgspec

from gamehost.core.game import Event, Game, View
from gamehost.core.seeds import derive_key
from gamehost.core.setup import Setup
from gamehost.core.table import Table, fit_to_view


class SeatContext:
    """What one seat knows for the whole of a game. It holds neither the seed nor the rig."""

    __slots__ = ("_random", "game", "has_forms", "key", "name", "options", "players", "seat")

    def __init__(self, setup: Setup, seat: int, purpose: str = "bot") -> None:
        self.name = setup.name
        self.game: type[Game] = setup.game
        self.has_forms = setup.game.forms is not Game.forms
        self.seat = seat
        self.players = setup.names
        self.options = setup.options
        self.key = derive_key(setup.seed, f"{purpose} {seat} {setup.rotation}")
        self._random: Random | None = None

    def reseeded(self, setup: Setup, purpose: str) -> "SeatContext":
        """The same knowledge, with other randomness."""
        return SeatContext(setup, self.seat, purpose)

    @property
    def bot_seed(self) -> int:
        return int.from_bytes(self.key[:4])

    @property
    def random(self) -> Random:
        if self._random is None:  # seeding costs as much as several moves
            self._random = Random(int.from_bytes(self.key))
        return self._random


class Turn(msgspec.Struct, frozen=True):
    """A seat's turn to move: all that a bot is ever given."""

    seat: int
    view: View
    events: list[Event]
    legal: tuple[str, ...]
    forms: tuple[str, ...]
    _context: SeatContext

    @property
    def players(self) -> tuple[str, ...]:
        """The players' names, in seat order."""
        return self._context.players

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
        """A table that fits this view, with fresh guesses for all that is hidden."""
        context = self._context
        seed = str(context.random.getrandbits(64))
        table = Table(context.game, len(context.players), context.options, seed)
        return fit_to_view(table, self.seat, self.view)


def next_turn(table: Table, context: SeatContext) -> Turn:
    """The turn of the seat to move. It takes that seat's waiting events."""
    seat = context.seat
    forms = table.forms() if context.has_forms else ()
    return Turn(seat, table.view(seat), table.events(seat), table.legal, forms, context)


class Reply(msgspec.Struct, frozen=True):
    """A move with table talk."""

    move: str
    say: str | None = None


class Hint(msgspec.Struct, frozen=True):
    """Moves with their values, higher being better. `measure` says in words what a value is."""

    moves: Sequence[tuple[str, float]]
    measure: str


# A function, or a class that is made afresh for each seat in each game.
Bot = Callable[[Turn], str | Reply] | type[Callable[[Turn], str | Reply]]
