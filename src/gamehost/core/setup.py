"""All that is settled before a game's first move."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

import msgspec

from gamehost.core.advice import Advice
from gamehost.core.errors import UsageError
from gamehost.core.game import Game, title_of
from gamehost.core.luck import Rig
from gamehost.core.options import Options, python_value, settle_options
from gamehost.core.outcome import Teams
from gamehost.core.parts import member_of, traits_of
from gamehost.core.seeds import nth_seed, settle_seed
from gamehost.core.table import Table, teams_of
from gamehost.core.text import quoted


class PlayerSpec(msgspec.Struct, frozen=True):
    """Who has a seat. `source` is the bot's name, the command line, or the kind again.

    A guest is a human whose source is "guest", so that its records stay in format 1.
    """

    name: str
    kind: Literal["human", "client", "bot", "command"]
    source: str
    labelled: bool = False

    @property
    def is_bot(self) -> bool:
        return self.kind in ("bot", "command")

    @property
    def is_guest(self) -> bool:
        return self.kind == "human" and self.source == "guest"


def own_seat(players: Sequence[PlayerSpec]) -> int:
    """The first person's at this keyboard, or else the first guest's, or else 0."""
    return min(range(len(players)), key=lambda n: (players[n].is_bot, players[n].is_guest))


def only_guests(players: Sequence[PlayerSpec]) -> bool:
    """Whether all the people are guests, as at a table of `gamehost host`."""
    return {player.is_guest for player in players if not player.is_bot} == {True}


class Setup(msgspec.Struct, frozen=True):
    """All that decides a game but its moves. It holds the seed, so no player is given it."""

    name: str
    game: type[Game]
    players: tuple[PlayerSpec, ...]
    options: Options
    seed: str
    rig: tuple[str | int, ...] = ()
    rotation: int = 0  # games that share a deal differ in this, and so in their bots' luck
    repeat: int = 0  # tables that are given the very same games differ in this alone

    @property
    def names(self) -> tuple[str, ...]:
        return tuple([player.name for player in self.players])

    @property
    def title(self) -> str:
        return title_of(self.name, self.game)

    @property
    def teams(self) -> Teams | None:
        return teams_for(self.game, len(self.players), self.options)

    @property
    def low_wins(self) -> bool:
        return traits_of(self.game).low_wins

    def rematch(self, first_seed: str, played: int) -> "Setup":
        """The same table with new luck, after that many games."""
        return msgspec.structs.replace(self, seed=nth_seed(first_seed, played), rig=())

    def table(self, hints: Advice | None = None) -> Table:
        rig = Rig(self.rig) if self.rig else None
        return Table(self.game, len(self.players), self.options, self.seed, rig, hints)


def settle_setup(
    name: str,
    game: type[Game],
    players: Sequence[PlayerSpec],
    options: Mapping[str, Any] | None,
    seed: str | int | None,
    rig: Sequence[str | int] = (),
) -> Setup:
    """The table's size and the options are checked, and filled in."""
    check_seats(name, game, len(players))
    settled = settle_options(game.Options, options or {}, len(players))
    return Setup(name, game, tuple(players), settled, settle_seed(seed), tuple(rig))


def teams_for(game: type[Game], seats: int, options: Options) -> Teams | None:
    """The sides at such a table, whatever its luck."""
    if member_of(game, "teams") is None:
        return None
    return teams_of(Table(game, seats, options, "teams"))


def seat_range(game: type[Game]) -> str:
    """How many can play: `2` or `3 to 5`."""
    least, most = game.min_players, game.max_players
    return str(least) if least == most else f"{least} to {most}"


def check_seats(name: str, game: type[Game], seats: int) -> int:
    """The number as Python's own int, if that many can play."""
    number: int = python_value(seats)
    if not isinstance(number, int | float) or number % 1:
        raise UsageError(f"seats must be a whole number, not {quoted(seats)}.")
    if not game.min_players <= seats <= game.max_players:
        noun = "player" if game.max_players == 1 else "players"
        raise UsageError(f"{name} is for {seat_range(game)} {noun}, not {seats}.")
    return int(number)
