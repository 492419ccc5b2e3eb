"""Reading the journal of an --out folder: a line for each finished batch."""

from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec.structs import replace

from gamehost.arena.plan import Plan
from gamehost.arena.run.batch import DealBatch
from gamehost.core.errors import GamehostError
from gamehost.core.jsonline import UNREADABLE
from gamehost.core.text import as_utf8


class JournalReader:
    """Iterates over the batches that belong to `plan`. `whole` is then the bytes of whole lines.

    A league's journal also has batches of tables that are no longer in it, which are passed over.
    """

    def __init__(self, path: Path, plan: Plan) -> None:
        self.whole = 0
        self._path = path
        self._plan = plan
        keys = plan.league.table_keys if plan.league else ()
        self._numbers = {key: number for number, key in enumerate(keys)}

    def __iter__(self) -> Iterator[DealBatch]:
        with self._path.open("rb") as file:
            for number, line in enumerate(file, 1):
                if not line.endswith(b"\n"):
                    break
                self.whole += len(line)
                try:
                    batches = [] if line.isspace() else self._read(line)
                except UNREADABLE:
                    batches = None
                if batches is None or not all(map(self._fits, batches)):
                    raise GamehostError(
                        f"Line {number} of {self._path} is damaged. "
                        "Delete that line, and its deals will be played again."
                    )
                yield from batches

    def _read(self, line: bytes) -> list[DealBatch]:
        batch = msgspec.json.decode(as_utf8(line), type=DealBatch)
        if batch.table_key:
            number = self._numbers.get(batch.table_key)
            return [] if number is None else [replace(batch, table=number)]
        tables = len(self._plan.tables)
        if self._plan.shares_deals and {len(deal) for deal in batch.deals} == {tables}:
            return [_share_of(batch, table) for table in range(tables)]
        return [batch]

    def _fits(self, batch: DealBatch) -> bool:
        plan = self._plan
        if not (0 <= batch.table < len(plan.tables) and len(batch.rounds) == len(batch.deals) > 0):
            return False
        for round_, deal in zip(batch.rounds, batch.deals, strict=True):
            if not 0 <= round_ < plan.rounds:
                return False
            if [game.seating for game in deal] != [s for s, _ in plan.deal(batch.table, round_)]:
                return False
            for outcome in [game.outcome for game in deal]:
                if {len(outcome.scores), len(outcome.ranks), len(outcome.faults)} != {plan.seats}:
                    return False
        return True


def _share_of(batch: DealBatch, table: int) -> DealBatch:
    """In format 1, a batch had the games of all who played alone."""
    deals = [[replace(deal[table], seating=(0,))] for deal in batch.deals]
    own = replace(batch, table=table, deals=deals)
    return replace(own, notes=[], timings={}) if table else own
