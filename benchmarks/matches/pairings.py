"""The pairings on which intervals are measured, each played once into a stock of deals."""

from pathlib import Path

import msgspec

from benchmarks.matches.common import play
from gamehost.arena.deals import Deal
from gamehost.arena.plan import Plan

ALL_IN = "ante=1 limit=100 bankroll=7 hands=12"  # nearly every game ends at 7 or -7

ORDINARY = (
    "poker casual random hands=1",
    "poker casual random hands=20",
    "poker casual casual hands=5",
    "poker expert casual hands=1",
    "commerce casual random random",
    "commerce random random random random hands=4 max_swaps=2",
    "yatz casual",
    "yatz random",
    "yatz expert casual",
)
DISCRETE_OR_CAPPED = (
    "commerce random random random hands=1",
    "poker random random",
    f"poker random random {ALL_IN}",
    f"poker expert random {ALL_IN}",
)
LOPSIDED = (
    "poker casual casual hands=1",
    "commerce random casual casual hands=3",
    "poker casual random",
)
ALWAYS_EQUAL = ("yatz casual casual", "commerce casual casual casual hands=1")


def stock_size(line: str) -> int:
    return 600 if "expert" in line else 2000


def stocks(line: str, plan: Plan, folder: Path | None) -> list[list[Deal]]:
    """The deals of each table. Those kept in `folder` by an earlier run are not played again."""
    kept = folder / f"{line}.json" if folder else None
    if kept and kept.exists():
        return msgspec.json.decode(kept.read_bytes(), type=list[list[Deal]])
    played = [play(plan, table) for table in range(len(plan.tables))]
    if kept:
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(msgspec.json.encode(played))
    return played
