"""Reading the journal of an --out folder: a line for each finished batch."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from msgspec.structs import replace

from gamehost.arena.plan import Plan
from gamehost.arena.run.batch import DealBatch
from gamehost.core.errors import GamehostError
from gamehost.core.jsonline import decode_lines, numbered_lines


def read_journal(path: Path, plan: Plan, mend: IO[bytes] | None) -> Iterator[DealBatch]:
    """The batches that belong to `plan`. A last line that was cut short is removed from `mend`.

    A league's journal also has batches of tables that are no longer in it, which are passed over.
    """

    def damaged(problem: str) -> GamehostError:
        advice = "Delete that line, and its deals will be played again."
        return GamehostError(f"{path}: {problem} {advice}")

    tables = {key: n for n, key in enumerate(plan.league.table_keys if plan.league else ())}
    lines = numbered_lines(_whole_lines(path, mend))
    for number, stored in decode_lines(lines, DealBatch, damaged):
        batches = _for_tables(stored, plan, tables)
        if not all(_fits(batch, plan) for batch in batches):
            raise damaged(f"line {number} is damaged (it does not fit this run).")
        yield from batches


def _whole_lines(path: Path, mend: IO[bytes] | None) -> Iterator[bytes]:
    with path.open("rb") as file:
        while (line := file.readline()).endswith(b"\n"):
            yield line.removeprefix(BOM_UTF8)
        if line and mend:
            mend.truncate(file.tell() - len(line))


def _for_tables(batch: DealBatch, plan: Plan, numbers: dict[str, int]) -> list[DealBatch]:
    if batch.table_key:
        number = numbers.get(batch.table_key)
        return [] if number is None else [replace(batch, table=number)]
    tables = len(plan.tables)
    if plan.seats == 1 and plan.shares_deals and {len(deal) for deal in batch.deals} == {tables}:
        return [_share_of(batch, table) for table in range(tables)]
    return [batch]


def _fits(batch: DealBatch, plan: Plan) -> bool:
    if not (0 <= batch.table < len(plan.tables) and len(batch.rounds) == len(batch.deals) > 0):
        return False
    for round_, deal in zip(batch.rounds, batch.deals, strict=True):
        if not 0 <= round_ < plan.rounds:
            return False
        if [game.seating for game in deal] != [s for _, s, _ in plan.deal(batch.table, round_)]:
            return False
        for game in deal:
            outcome = game.outcome
            sizes = {len(outcome.scores), len(outcome.ranks), len(outcome.faults)}
            if sizes != {plan.seats} or len(game.luck) != plan.seats * plan.luck_adjusted:
                return False
    return True


def _share_of(batch: DealBatch, table: int) -> DealBatch:
    """In format 1, a batch had the games of all who played alone."""
    deals = [[replace(deal[table], seating=(0,))] for deal in batch.deals]
    own = replace(batch, table=table, deals=deals)
    return replace(own, notes=[], timings={}) if table else own
