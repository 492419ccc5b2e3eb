"""What is asked of workers, and what they send back. An --out folder stores the same."""

import msgspec

from gamehost.arena.deals import Deal
from gamehost.arena.plan import GameId
from gamehost.arena.stats.tally import Tally
from gamehost.core.outcome import FaultKind

Logs = dict[str, bytes]  # stderr, by player


class WorkOrder(msgspec.Struct, frozen=True):
    """A run, for its workers. `settings` is encoded, so that each reads it only once."""

    id: str
    version: str
    settings: bytes
    most_processes: int  # of bots, kept alive by each worker
    keep: bool  # whether records, results and stderr are wanted
    trace: bool
    count_rounds: bool  # only a table for people shows them
    failures_folder: str | None  # for the record of a game that fails


class FaultNote(msgspec.Struct, frozen=True, order=True, omit_defaults=True):
    """Where a fault happened. Deals, rotations and moves count from 1."""

    deal: int
    rotation: int
    move: int
    seat: int
    player: str
    kind: FaultKind
    message: str
    table_key: str = ""

    @property
    def game(self) -> GameId:
        return GameId(self.table_key, self.deal, self.rotation)


class Timing(msgspec.Struct):
    """The seconds that a player took over the moves that were timed."""

    moves: int = 0
    seconds: float = 0.0
    slowest: float = 0.0

    def merge(self, other: "Timing") -> None:
        self.moves += other.moves
        self.seconds += other.seconds
        self.slowest = max(self.slowest, other.slowest)


class DealBatch(msgspec.Struct, frozen=True, omit_defaults=True):
    """Some rounds of one table. `notes` has each player's first fault of each kind."""

    table: int
    rounds: list[int]
    deals: list[Deal]
    notes: list[FaultNote]
    timings: dict[str, Timing]
    elapsed: float = 0.0  # seconds of the whole run, when this batch came in
    table_key: str = ""  # in a league, where a table's number changes with the field


class GameFiles(msgspec.Struct):
    """What is kept of one game: its record, and by seat the traces of its started bots."""

    record: bytes
    traces: dict[int, bytes]


class BatchResult(msgspec.Struct):
    """A played batch. Its deals are left out if the host has no use for more than the `tally`."""

    batch: DealBatch
    tally: Tally
    seconds: float
    files: dict[GameId, GameFiles]
    logs: Logs
