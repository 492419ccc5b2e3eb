"""The result of a match or tournament, as --json and --csv print it."""

import csv
import io
from typing import get_args

import msgspec

from gamehost.arena.run.progress import RunProgress
from gamehost.arena.stats.standings import Difference, Standing, differences, standings
from gamehost.core.outcome import FaultKind
from gamehost.core.text import printable


class RunReport(msgspec.Struct, omit_defaults=True):
    """A run's result, field by field. Only `seconds` depends on how fast the games went."""

    game: str
    seed: str
    games: int
    faulted_games: int
    decisions: int
    seconds: float
    players: list[Standing]
    seats: int
    deals: int
    move_limit_games: int
    cooperative: bool
    finished: bool
    differences: list[Difference] | None = None  # of a match
    stopped_early: bool | None = None  # likewise
    tables: int | None = None  # of a tournament
    cross_table: list[list[float | None]] | None = None  # likewise
    not_qualified: list[dict[str, str]] | None = None  # of a league


def build_report(progress: RunProgress) -> RunReport:
    plan, tallies = progress.plan.as_compared(), progress.tallies
    report = RunReport(
        game=plan.name,
        seed=plan.seed,
        games=sum(tally.games for tally in tallies),
        faulted_games=sum(tally.faulted_games for tally in tallies),
        decisions=sum(tally.decisions for tally in tallies),
        seconds=round(progress.seconds, 4),
        players=standings(plan, tallies),
        seats=plan.seats,
        deals=sum(tally.deals for tally in tallies),
        move_limit_games=sum(tally.move_limit_games for tally in tallies),
        cooperative=bool(plan.game.cooperative),
        finished=progress.is_finished,
    )
    if plan.league:
        left_out = plan.league.not_qualified
        report.not_qualified = [{"name": each.name, "reason": each.reason} for each in left_out]
    if not plan.is_tournament:
        report.differences = differences(plan, tallies[0], progress.rule)
        report.stopped_early = progress.is_settled and progress.games < plan.total_games
        return report
    from gamehost.arena.stats.ratings import (  # numpy is slow to load
        cross_table,
        head_to_head,
        ratings,
    )

    report.tables = len(progress.plan.tables)
    report.cross_table = cross_table(head_to_head(plan, tallies))
    for player, (rating, interval) in zip(report.players, ratings(plan, tallies), strict=True):
        player.rating = rating
        player.rating_ci95 = player.ci95 and interval  # one deal gives no interval
    return report


def as_csv(report: RunReport) -> str:
    rows = [_row(report, player) for player in report.players]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _row(report: RunReport, player: Standing) -> dict[str, object]:
    low, high = player.ci95 or (None, None)
    row: dict[str, object] = {
        "name": _as_text(player.name),
        "mean": player.mean,
        "ci95_low": low,
        "ci95_high": high,
        "win_rate": player.win_rate,
        **{kind: player.faults[kind] for kind in get_args(FaultKind)},
        "games": player.games,
    }
    if player.rating is not None:
        low, high = player.rating_ci95 or (None, None)
        row |= {"rating": player.rating, "rating_ci95_low": low, "rating_ci95_high": high}
    return row | {"game": _as_text(report.game), "seed": _as_text(report.seed)}


def _as_text(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    text = printable(text)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
