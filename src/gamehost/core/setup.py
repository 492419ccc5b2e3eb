"""All that is settled before a game's first move."""

from typing import Literal

import msgspec

from gamehost.core.errors import UsageError
from gamehost.core.game import Game, title_of
from gamehost.core.luck import Rig
from gamehost.core.options import Options
from gamehost.core.table import Table


class PlayerSpec(msgspec.Struct, frozen=True):
    """Who has a seat. `source` is the bot's name, the command line, or the kind again."""

    name: str
    kind: Literal["human", "client", "bot", "command"]
    source: str
    labelled: bool = False

    @property
    def is_bot(self) -> bool:
        return self.kind in ("bot", "command")


class Setup(msgspec.Struct, frozen=True):
    name: str
    game: type[Game]
    players: tuple[PlayerSpec, ...]
    options: Options
    seed: str
    rig: tuple[str | int, ...] = ()
    rotation: int = 0  # games that share a deal differ in this, and so in their bots' luck

    @property
    def names(self) -> tuple[str, ...]:
        return tuple([player.name for player in self.players])

    @property
    def title(self) -> str:
        return title_of(self.name, self.game)

    def table(self, onlooker: bool = False) -> Table:
        rig = Rig(self.rig) if self.rig else None
        return Table(self.game, len(self.players), self.options, self.seed, rig, onlooker)


def seat_range(game: type[Game]) -> str:
    """How many can play: `2` or `3 to 5`."""
    least, most = game.min_players, game.max_players
    return str(least) if least == most else f"{least} to {most}"


def check_seats(name: str, game: type[Game], seats: int) -> None:
    if not game.min_players <= seats <= game.max_players:
        noun = "player" if game.max_players == 1 else "players"
        raise UsageError(f"{name} is for {seat_range(game)} {noun}, not {seats}.")
