"""The score of a series of games among the same players."""

from collections.abc import Sequence

from gamehost.core.game import Game
from gamehost.core.outcome import Outcome, winners, winning_sides


def wins_after(wins: Sequence[int], outcome: Outcome, game: type[Game]) -> list[int]:
    """By seat. A shared first place is no win, and a game without rivals has no series."""
    if len(outcome.scores) < 2 or game.cooperative:
        return []
    won = winners(outcome) if winning_sides(outcome) == 1 else []
    return [count + (seat in won) for seat, count in enumerate(wins or [0] * len(outcome.scores))]


def series_words(names: Sequence[str], wins: Sequence[int]) -> str:
    counts = [f"{name} {count}" for name, count in zip(names, wins, strict=False)]
    return f"Games won: {', '.join(counts)}." if counts else ""
