"""The Yatz expert at a table, against players who play perfectly for points."""

from collections import Counter
from math import ceil, sqrt
from statistics import fmean, stdev

import gamehost
from benchmarks.strength.timing import report_move_times
from gamehost import Turn
from gamehost_yatz.expert.decisions import Decision

# The rules, the seats, and the deals, each of which is played once from every seat.
TABLES = (("yatz", 2, 2400), ("official", 2, 900), ("yatz", 4, 300))


def for_points(turn: Turn) -> str:
    return Decision(turn).best


def report(scale: float = 1.0) -> None:
    for rules, seats, deals in TABLES:
        report_table(rules, seats, max(ceil(deals * scale), 2))
    report_move_times("yatz", ["casual"] * 5, ceil(100 * scale))


def report_table(rules: str, seats: int, deals: int) -> None:
    """Equal players would each take exactly a fair share of every deal, so only play shows."""
    places: Counter[str] = Counter()
    shares, margins = [], []
    for deal in range(deals):
        games = [_play(rules, seats, deal, seat) for seat in range(seats)]
        places.update(
            "ahead" if share == 1 else "level" if share else "behind" for share, _ in games
        )
        shares.append(fmean(100 * share for share, _ in games))
        margins.append(fmean(margin for _, margin in games))
    print(
        f"{seats} seats under {rules}, {seats * deals:,} games: ahead {places['ahead']:,}, "
        f"level {places['level']:,}, behind {places['behind']:,}; "
        f"percent of wins {_mean(shares)}; points over the others {_mean(margins)}",
        flush=True,
    )


def _play(rules: str, seats: int, deal: int, seat: int) -> tuple[float, float]:
    """The expert's share of the win, and its total less the mean of the others."""
    players = ["expert" if other == seat else for_points for other in range(seats)]
    outcome = gamehost.run("yatz", players, options={"rules": rules}, seed=f"{rules} table {deal}")
    others = list(outcome.scores)
    total = others.pop(seat)
    share = 1 / (1 + others.count(total)) if total >= max(others) else 0
    return share, total - fmean(others)


def _mean(by_deal: list[float]) -> str:
    mean, margin = fmean(by_deal), 1.96 * stdev(by_deal) / sqrt(len(by_deal))
    return f"{mean:.2f} ({mean - margin:.2f} to {mean + margin:.2f})"
