"""Which games a match or tournament consists of."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, Self, TypeVar

import msgspec
from msgspec.structs import replace

from gamehost.core.game import Game
from gamehost.core.luck import Luck
from gamehost.core.options import Options
from gamehost.core.outcome import FaultKind, Teams
from gamehost.core.seeds import derive_key, nth_seed
from gamehost.core.setup import PlayerSpec, Setup

T = TypeVar("T")

Seating = tuple[int, ...]  # for each seat, an index into the table's players
RankBy = Literal["rating", "mean"]


class GameId(NamedTuple):
    """One game of a run, counting from 1. A league's tables have keys, and so have candidates'."""

    table_key: str
    deal: int
    rotation: int


class NotQualified(msgspec.Struct, frozen=True):
    """An entrant who is left out of a league. With no `fault`, it got no qualifying game."""

    name: str
    reason: str
    fault: FaultKind | None = None


class League(msgspec.Struct, frozen=True):
    """What --entries adds to a tournament. A table's key names its deals and its stored games."""

    table_keys: tuple[str, ...]
    table_count: int | None  # as asked for with --tables
    folders: dict[str, str]  # of each entry, by name
    versions: dict[str, int]  # likewise
    not_qualified: tuple[NotQualified, ...]
    entries: str = ""  # the folder of --entries
    reads_archives: bool = False  # a league that an earlier release began passes them over


class StopEarly(msgspec.Struct, frozen=True):
    """A match ends once its first two rivals are known to differ, or to be `within` this."""

    within: float | None = None


class Plan(msgspec.Struct, frozen=True):
    """Each table, a tuple of indexes into `players`, plays one deal in each round.

    In a game with `teams`, a table has a player for each team or for each seat. With --against,
    the first players are the `candidates`, and each has a table with all the rest.
    """

    name: str
    game: type[Game]
    players: tuple[PlayerSpec, ...]
    options: Options
    seed: str
    seats: int
    tables: tuple[tuple[int, ...], ...]
    games: int  # asked for, at each table; 0 in a league that nobody has qualified for
    teams: Teams = ()
    is_tournament: bool = False
    stop_early: StopEarly | None = None
    league: League | None = None
    candidates: int = 0
    luck_adjusted: bool = False
    low_wins: bool = False
    rank_by: RankBy | None = None  # if it was asked for

    @property
    def sides(self) -> int:
        """Also the number of games in a deal."""
        return len(self.teams) or self.seats

    @property
    def rounds(self) -> int:
        return -(-self.games // self.sides)

    @property
    def total_games(self) -> int:
        return self.rounds * self.sides * len(self.tables)

    @property
    def shares_deals(self) -> bool:
        """Tables have deals of their own, except for candidates and those who play alone."""
        return bool(self.candidates) or (self.is_tournament and self.seats == 1)

    @property
    def rival(self) -> int:
        """In a match, the first player who is not on the first one's side."""
        if self.candidates or not self.teams or self._fills_teams:
            return 1
        partners = next(team for team in self.teams if 0 in team)
        return min(set(range(self.seats)).difference(partners))

    def as_compared(self) -> Self:
        """For the statistics, players who share their deals are one table."""
        everyone = tuple(table[0] for table in self.tables) + self.tables[0][1:]
        return replace(self, tables=(everyone,)) if self.shares_deals else self

    def members(self, player: PlayerSpec) -> list[PlayerSpec]:
        """The separate bots that fill a team for `player`: ann/1, ann/2. Otherwise it alone."""
        if not self._fills_teams:
            return [player]
        most = max(map(len, self.teams))
        return [replace(player, name=f"{player.name}/{n}") for n in range(1, most + 1)]

    def game_ids(self, table: int, round_: int) -> list[GameId]:
        """They do not depend on `games`, so a longer run begins with the deals of a shorter."""
        if self.league:
            key = self.league.table_keys[table]
            return [GameId(key, round_ + 1, n + 1) for n in range(self.sides)]
        if self.candidates:
            return [GameId(str(table + 1), round_ + 1, n + 1) for n in range(self.sides)]
        if self.shares_deals:
            return [GameId("", round_ + 1, table + 1)]
        deal = round_ * len(self.tables) + table + 1
        return [GameId("", deal, n + 1) for n in range(self.sides)]

    def seed_of(self, game: GameId) -> str:
        seed = self.seed
        if game.table_key and not self.shares_deals:
            seed = derive_key(seed, f"table {game.table_key}").hex()
        return nth_seed(seed, game.deal - 1)

    def deal(self, table: int, round_: int) -> Iterator[tuple[GameId, Seating, Setup]]:
        """The games of one deal, in order of rotation."""
        games = self.game_ids(table, round_)
        seed = self.seed_of(games[0])
        players = [self.players[index] for index in self.tables[table]]
        for game, seating in zip(games, self._seatings(seed), strict=True):
            seated = self.seated(players, seating)
            place = game.rotation - 1, table if self.candidates else 0
            yield game, seating, Setup(self.name, self.game, seated, self.options, seed, (), *place)

    def seated(self, players: Sequence[PlayerSpec], seating: Seating) -> tuple[PlayerSpec, ...]:
        if not self._fills_teams:
            return tuple([players[index] for index in seating])
        members = [iter(self.members(player)) for player in players]
        return tuple([next(members[index]) for index in seating])

    @property
    def _fills_teams(self) -> bool:
        return len(self.tables[0]) == len(self.teams)

    def _seatings(self, seed: str) -> list[Seating]:
        """Every rotation of the sides, in an order that is shuffled for this deal."""
        order = list(range(self.sides))
        if self.sides > 2:  # fewer have no choice of neighbours
            order = shuffled(order, seed, "seating")
        rotations = [tuple(order[first:] + order[:first]) for first in range(self.sides)]
        if not self.teams:
            return rotations
        if self._fills_teams:
            lineups = [[side] * self.seats for side in range(self.sides)]
        else:
            lineups = [shuffled(team, seed, f"team {n}") for n, team in enumerate(self.teams)]
        places = sorted(
            (seat, n, place) for n, team in enumerate(self.teams) for place, seat in enumerate(team)
        )
        return [tuple(lineups[sides[n]][place] for _, n, place in places) for sides in rotations]


def shuffled(items: Sequence[T], seed: str, purpose: str) -> list[T]:
    return Luck(derive_key(seed, purpose), None).draw(list(items), len(items))
