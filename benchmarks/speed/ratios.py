"""Measuring two things in alternation, so that a busy moment costs both alike."""

from collections.abc import Callable
from statistics import median


def report_ratio(
    title: str,
    ours: Callable[[], float],
    theirs: Callable[[], float],
    target: str,
    rounds: int = 7,
) -> None:
    """Print the median of each, and the median and range of their ratio."""
    pairs = [(ours(), theirs()) for _ in range(rounds + 1)][1:]  # the first warms caches
    ratios = [first / second for first, second in pairs]
    first, second = (median(column) for column in zip(*pairs, strict=True))
    print(
        f"  {title:52} {first:9,.0f} {second:9,.0f}  {median(ratios):6.2f}x "
        f"({min(ratios):.2f} to {max(ratios):.2f})  {target}",
        flush=True,
    )
