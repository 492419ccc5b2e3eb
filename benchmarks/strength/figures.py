"""How the reports write a figure."""

from gamehost.api import PlayerResult


def with_interval(player: PlayerResult, *, digits: int, unit: float = 1) -> str:
    """A player's mean score in `unit`s, and its 95% interval."""
    mean = f"{player.mean / unit:.{digits}f}"
    if player.ci95 is None:
        return f"{mean} (too few games for an interval)"
    low, high = (f"{bound / unit:.{digits}f}" for bound in player.ci95)
    return f"{mean} ({low} to {high})"
