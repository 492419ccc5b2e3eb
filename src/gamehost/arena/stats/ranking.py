"""The players in order of merit: their places, and which neighbours are too close to tell."""

from collections.abc import Sequence
from typing import NamedTuple

from gamehost.arena.plan import RankBy
from gamehost.arena.stats.standings import Standing


class Ranked(NamedTuple):
    """A player who has played no game comes last, and is close to nobody."""

    player: int  # an index into the standings
    place: int  # 1 plus the players ahead, so exact ties share one
    is_close_to_next: bool  # their 95% intervals overlap, or a single deal gave none


def ranking(players: Sequence[Standing], by: RankBy, low_wins: bool) -> list[Ranked]:
    """Best first."""

    def merit(player: Standing) -> tuple[bool, float, float]:
        mean = (player.mean or 0) * (-1 if low_wins else 1)
        return bool(player.games), (player.rating or 0) if by == "rating" else mean, mean

    def are_close(*pair: Standing) -> bool:
        if len(pair) < 2 or not all(player.games for player in pair):
            return False
        one, other = (player.rating_ci95 if by == "rating" else player.ci95 for player in pair)
        return not (one and other) or max(one[0], other[0]) <= min(one[1], other[1])

    order = sorted(range(len(players)), key=lambda index: merit(players[index]), reverse=True)
    best_first = [players[index] for index in order]
    places: dict[tuple[bool, float], int] = {}
    return [
        Ranked(
            index, places.setdefault(merit(player)[:2], n + 1), are_close(*best_first[n : n + 2])
        )
        for n, (index, player) in enumerate(zip(order, best_first, strict=True))
    ]
