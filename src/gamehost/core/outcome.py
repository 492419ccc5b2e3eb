"""How a game ended."""

from collections.abc import Sequence
from typing import Literal

import msgspec

FaultKind = Literal["timeout", "crash", "illegal"]
Reason = Literal["finished", "move_limit"]


class Outcome(msgspec.Struct, frozen=True):
    """The result of a game, each list in seat order. A rank is 1 plus the seats ahead."""

    scores: list[float]
    ranks: list[int]
    reason: Reason
    faults: list[FaultKind | None]


def judge(scores: list[float], faults: Sequence[FaultKind | None], reason: Reason) -> Outcome:
    """Rank the seats. Those that faulted keep their scores, but tie behind the rest."""
    if not any(faults):
        order = sorted(scores, reverse=True)
        return Outcome(scores, [1 + order.index(score) for score in scores], reason, list(faults))
    clean = [score for score, fault in zip(scores, faults, strict=True) if not fault]
    ranks = [
        1 + (len(clean) if fault else sum([other > score for other in clean]))
        for score, fault in zip(scores, faults, strict=True)
    ]
    return Outcome(scores, ranks, reason, list(faults))


def winners(outcome: Outcome) -> list[int]:
    """The seats in first place. A faulted seat never wins, even if every seat faulted."""
    return [
        seat for seat, rank in enumerate(outcome.ranks) if rank == 1 and not outcome.faults[seat]
    ]
