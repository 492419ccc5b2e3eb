"""Which games a match or tournament consists of."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

import msgspec

from gamehost.core.game import Game
from gamehost.core.luck import Luck
from gamehost.core.options import Options
from gamehost.core.seeds import derive_key, nth_seed
from gamehost.core.setup import PlayerSpec, Setup

T = TypeVar("T")

Seating = tuple[int, ...]  # for each seat, an index into the table's players


class Plan(msgspec.Struct, frozen=True):
    """Each table, a tuple of indexes into `players`, plays deals of its own, one in each round.

    With one seat, a table's players each play its deals alone.
    """

    name: str
    game: type[Game]
    players: tuple[PlayerSpec, ...]
    options: Options
    seed: str
    seats: int
    tables: tuple[tuple[int, ...], ...]
    games: int  # asked for, at each table

    @property
    def rounds(self) -> int:
        return -(-self.games // self.seats)

    @property
    def total_games(self) -> int:
        return self.rounds * sum(map(len, self.tables))

    def deal_number(self, table: int, round_: int) -> int:
        """It does not depend on `games`, so a longer run begins with the deals of a shorter."""
        return round_ * len(self.tables) + table

    def deal(self, table: int, round_: int) -> Iterator[tuple[Seating, Setup]]:
        """The games of one deal: every rotation of an order that is shuffled for this deal."""
        seed = nth_seed(self.seed, self.deal_number(table, round_))
        specs = [self.players[player] for player in self.tables[table]]
        order = list(range(len(specs)))
        if self.seats > 2:  # fewer have no choice of neighbours
            order = shuffled(order, seed, "seating")
        for rotation in range(len(order)):
            seating = tuple((order[rotation:] + order[:rotation])[: self.seats])
            seated = tuple([specs[index] for index in seating])
            yield seating, Setup(self.name, self.game, seated, self.options, seed, (), rotation)


def match_plan(setup: Setup, games: int) -> Plan:
    seats = len(setup.players)
    tables = (tuple(range(seats)),)
    return Plan(
        setup.name, setup.game, setup.players, setup.options, setup.seed, seats, tables, games
    )


def shuffled(items: Sequence[T], seed: str, purpose: str) -> list[T]:
    return Luck(derive_key(seed, purpose), None).draw(list(items), len(items))
