"""What a player is handed, and what it hands back."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

import msgspec

from gamehost.core.game import Event, Game, View
from gamehost.core.seeds import derive_key
from gamehost.core.setup import Setup
from gamehost.core.table import Table, fit_to_view


class Place:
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
    _place: Place

    @property
    def players(self) -> tuple[str, ...]:
        """The players' names, in seat order."""
        return self._place.players

    @property
    def options(self) -> Any:
        """The game's options, as an instance of its `Options` class."""
        return self._place.options

    @property
    def random(self) -> Random:
        """This seat's own randomness, repeatable with the game's seed."""
        place = self._place
        return place._random or place.random  # asked on every move, so a call is saved

    def imagine(self) -> Table:
        """A table that fits this view, with fresh guesses for all that is hidden."""
        place = self._place
        seed = str(place.random.getrandbits(64))
        table = Table(place.game, len(place.players), place.options, seed)
        return fit_to_view(table, self.seat, self.view)


def next_turn(table: Table, place: Place) -> Turn:
    """The turn of the seat to move. It takes that seat's waiting events."""
    seat = place.seat
    forms = table.forms() if place.has_forms else ()
    return Turn(seat, table.view(seat), table.events(seat), table.legal, forms, place)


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
