"""The result of a match or tournament, as --json and --csv print it."""

import csv
import io
from typing import get_args

import msgspec
from msgspec.structs import replace

from gamehost.arena.plan import RankBy
from gamehost.arena.run.progress import RunProgress
from gamehost.arena.stats.ranking import Ranked, ranking
from gamehost.arena.stats.standings import Difference, Standing, differences, standings
from gamehost.core.outcome import FaultKind
from gamehost.core.text import printable


class RunReport(msgspec.Struct, frozen=True, omit_defaults=True):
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
    against: list[str] | None = None  # the common opponents, who are not among `players`
    luck_adjusted: bool = False
    low_wins: bool = False
    rank_by: RankBy | None = None  # if it was asked for

    @property
    def is_rated(self) -> bool:
        return self.tables is not None and not self.cooperative

    @property
    def ranked_by(self) -> RankBy:
        return self.rank_by or ("rating" if self.is_rated else "mean")

    def ranking(self) -> list[Ranked]:
        return ranking(self.players, self.ranked_by, self.low_wins)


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
        against=[spec.name for spec in plan.players[plan.candidates :]]
        if plan.candidates
        else None,
        luck_adjusted=plan.luck_adjusted,
        low_wins=plan.low_wins,
        rank_by=plan.rank_by,
    )
    if plan.league:
        left_out = [
            {"name": each.name, "reason": each.reason} for each in plan.league.not_qualified
        ]
        report = replace(report, not_qualified=left_out)
    if not plan.games:  # its players only stand in for entrants
        return replace(report, players=[], tables=0, cross_table=[])
    if plan.is_tournament:
        report = _with_ratings(report, progress)
    else:
        leads = differences(plan, tallies[0], progress.rule)
        is_early = progress.is_settled and report.deals < plan.rounds
        report = replace(report, differences=leads, stopped_early=is_early)
    if not plan.rank_by:
        return report
    places = sorted(report.ranking())
    return replace(
        report, players=[replace(report.players[each.player], place=each.place) for each in places]
    )


def _with_ratings(report: RunReport, progress: RunProgress) -> RunReport:
    from gamehost.arena.stats.ratings import cross_table, head_to_head, ratings  # numpy is slow

    plan, tallies = progress.plan.as_compared(), progress.tallies
    players = [  # one deal gives no interval
        replace(player, rating=rating, rating_ci95=player.ci95 and interval)
        for player, (rating, interval) in zip(report.players, ratings(plan, tallies), strict=True)
    ]
    shares = cross_table(head_to_head(plan, tallies))
    return replace(report, players=players, tables=len(progress.plan.tables), cross_table=shares)


def as_csv(report: RunReport) -> str:
    rows = [_row(report, player) for player in report.players]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]) if rows else ["name"], lineterminator="\n")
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
    row |= {"raw_mean": player.raw_mean} if report.luck_adjusted else {}
    row |= {"place": player.place} if report.rank_by else {}
    return row | {"game": _as_text(report.game), "seed": _as_text(report.seed)}


def _as_text(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    text = printable(text)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
