"""How a game ended."""

from collections.abc import Sequence
from math import fsum
from typing import Literal

import msgspec

FaultKind = Literal["timeout", "crash", "illegal"]
Reason = Literal["finished", "move_limit"]
Teams = tuple[tuple[int, ...], ...]  # the seats of each side


class Outcome(msgspec.Struct, frozen=True, omit_defaults=True):
    """The result of a game, each list in seat order. A rank is 1 plus the seats ahead."""

    scores: list[float]
    ranks: list[int]
    reason: Reason
    faults: list[FaultKind | None]
    teams: Teams | None = None


def judge(
    scores: list[float],
    faults: Sequence[FaultKind | None],
    reason: Reason,
    teams: Teams | None = None,
    low_wins: bool = False,
) -> Outcome:
    """Rank the seats, partners by their side's mean score.

    Those that faulted keep their scores, but tie behind the rest.
    """
    standing = scores
    if teams:
        means = {seat: fsum(scores[s] for s in team) / len(team) for team in teams for seat in team}
        standing = [means[seat] for seat in range(len(scores))]
    clean = sorted(
        (s for s, fault in zip(standing, faults, strict=True) if not fault), reverse=not low_wins
    )
    ranks = [
        1 + (len(clean) if fault else clean.index(score))
        for score, fault in zip(standing, faults, strict=True)
    ]
    return Outcome(scores, ranks, reason, list(faults), teams)


def winners(outcome: Outcome) -> list[int]:
    """The seats in first place. A faulted seat never wins, even if every seat faulted."""
    return [
        seat for seat, rank in enumerate(outcome.ranks) if rank == 1 and not outcome.faults[seat]
    ]


def winning_sides(outcome: Outcome) -> int:
    """How many share first place, partners counting as one. More than one is a draw."""
    first = winners(outcome)
    if outcome.teams is None:
        return len(first)
    return sum(any(seat in first for seat in team) for team in outcome.teams)
