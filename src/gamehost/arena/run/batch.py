"""What is asked of workers, and what they send back. An --out folder stores the same."""

from typing import Any, Self

import msgspec

from gamehost.arena.deals import Deal
from gamehost.arena.plan import Plan
from gamehost.arena.stats.tally import Tally
from gamehost.bots.limits import BotLimits
from gamehost.core.errors import GamehostError
from gamehost.core.options import option_values, settle_options
from gamehost.core.outcome import FaultKind
from gamehost.core.setup import PlayerSpec
from gamehost.registry.catalog import find_game


class RunSettings(msgspec.Struct, frozen=True):
    """All that decides the games, as plain data: a game's class may not survive pickling."""

    game: str
    rules_version: int
    seats: int
    players: tuple[PlayerSpec, ...]
    options: dict[str, Any]
    seed: str
    tables: tuple[tuple[int, ...], ...]
    games: int
    terms: BotLimits

    @classmethod
    def of(cls, plan: Plan, terms: BotLimits) -> Self:
        return cls(
            game=plan.name,
            rules_version=plan.game.rules_version,
            seats=plan.seats,
            players=plan.players,
            options=option_values(plan.options),
            seed=plan.seed,
            tables=plan.tables,
            games=plan.games,
            terms=terms,
        )

    def plan(self) -> Plan:
        name, game = find_game(self.game)
        if game.rules_version != self.rules_version:
            raise GamehostError(
                f"A worker has rules version {game.rules_version} of {name}, "
                f"not {self.rules_version}."
            )
        options = settle_options(game.Options, self.options, self.seats)
        return Plan(
            name, game, self.players, options, self.seed, self.seats, self.tables, self.games
        )


class WorkOrder(msgspec.Struct, frozen=True):
    """A run, for its workers. `settings` is encoded, so that each reads it only once."""

    id: str
    version: str
    settings: bytes
    keep: bool  # whether records, results and stderr are wanted


class FaultNote(msgspec.Struct, frozen=True, order=True):
    """Where a fault happened. Deals, rotations and moves count from 1."""

    deal: int
    rotation: int
    move: int
    seat: int
    player: str
    kind: FaultKind
    message: str


class Timing(msgspec.Struct):
    """The seconds that a player took over the moves that were timed."""

    moves: int = 0
    seconds: float = 0.0
    slowest: float = 0.0

    def merge(self, other: "Timing") -> None:
        self.moves += other.moves
        self.seconds += other.seconds
        self.slowest = max(self.slowest, other.slowest)


class Batch(msgspec.Struct):
    """Some rounds of one table. `notes` has each player's first fault of each kind."""

    table: int
    rounds: list[int]
    deals: list[Deal]
    notes: list[FaultNote]
    timings: dict[str, Timing]
    elapsed: float = 0.0  # seconds of the whole run, when this batch came in


class BatchResult(msgspec.Struct):
    """Unless the order keeps them, the deals are in `tally` only, and there are no files."""

    batch: Batch
    tally: Tally
    seconds: float
    records: list[list[bytes]]  # for each deal, for each rotation
    logs: dict[str, bytes]
