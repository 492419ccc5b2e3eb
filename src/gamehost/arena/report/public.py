"""A run's result as its players may see it, on the site and in their feedback."""

from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from gamehost.arena.plan import Plan
from gamehost.arena.report import columns, sentences
from gamehost.arena.report.fields import build_report
from gamehost.arena.run.batch import FaultNote
from gamehost.arena.run.progress import RunProgress
from gamehost.arena.stats.ratings import head_to_head
from gamehost.arena.stats.standings import Standing
from gamehost.core.game import title_of
from gamehost.core.options import option_values
from gamehost.core.text import printable

_UNGUESSABLE_SEED = 16  # characters


class Figure(NamedTuple):
    heading: str
    value: str
    interval: str


class Row(NamedTuple):
    """A player in the standings. Its first figure is the one that places go by."""

    player: int
    place: int
    name: str
    standing: Standing
    figures: list[Figure]
    is_close_to_next: bool


class PublicResult:
    """`names` gives the public name for each in the run. The `rows` have only those."""

    def __init__(self, progress: RunProgress) -> None:
        self._progress, plan = progress, progress.plan
        self.names = _public_names(plan)
        self.kind = "league" if plan.league else "tournament" if plan.is_tournament else "match"
        self.title = f"{title_of(plan.name, plan.game)} {self.kind}"
        own = build_report(progress)
        players = [replace(player, name=self.names[player.name]) for player in own.players]
        self.report = report = replace(own, players=players)
        self.extent = sentences.extent(report, progress)
        ranking = report.ranking()
        cells = columns.standings_columns(own, [each.player for each in ranking], progress)
        intervals = {"Mean": cells.pop("95% interval")}
        if "Rating" in cells:
            cells["Rating"] = [cell.partition(" ")[0] for cell in cells["Rating"]]
            intervals["Rating"] = [
                sentences.span(players[each.player].rating_ci95, 0).replace(",", "")
                for each in ranking
            ]
        headings = sorted(cells, key=lambda heading: heading.lower() != report.ranked_by)
        self.rows = []
        for n, (index, place, is_close) in enumerate(ranking):
            spans = {
                heading: column[n] for heading, column in intervals.items() if column[n] != "-"
            }
            figures = [Figure(each, cells[each][n], spans.get(each, "")) for each in headings]
            self.rows.append(
                Row(index, place, players[index].name, players[index], figures, is_close)
            )

    def sentences(self) -> list[str]:
        """All that the printed report says in words, but for faults and who did not qualify."""
        report, names = self.report, self.names
        differences = [
            replace(each, ahead=names[each.ahead], behind=names[each.behind])
            for each in report.differences or ()
        ]
        return [
            *self.against_words(),
            *sentences.ranking_words(report),
            *sentences.verdicts(differences, self._progress),
            *sentences.remarks(report),
        ]

    def against_words(self) -> list[str]:
        against = ", ".join(self.names[name] for name in self.report.against or ())
        return [f"Each played the same deals against {against}."] if against else []

    def first_faults(self, row: Row) -> list[FaultNote]:
        """One of each kind. Their messages are for that player alone."""
        notes = sorted(self._progress.first_faults.items())
        return [note for (name, _), note in notes if self.names[name] == row.name]

    def meetings(self, row: Row) -> list[tuple[Row, float, int]]:
        """Each opponent, the share of their games in which `row` was ahead, and how many."""
        if not self.report.is_rated:
            return []
        found = []
        for other in self.rows:
            won, lost = self._ahead[row.player][other.player], self._ahead[other.player][row.player]
            if games := won + lost:
                found.append((other, won / games, round(games)))
        return found

    @cached_property
    def _ahead(self) -> list[list[float]]:
        progress = self._progress
        ahead: list[list[float]] = head_to_head(
            progress.plan.as_compared(), progress.tallies
        ).tolist()
        return ahead


def has_deals_to_keep(progress: RunProgress) -> bool:
    """Whether one player's deal may be played again: by another, or by its next version."""
    return progress.plan.shares_deals and bool(progress.plan.league or not progress.is_finished)


def public_options(plan: Plan) -> dict[str, float]:
    """Text is left out, since it may be a path."""
    values = option_values(plan.options).items()
    return {name: value for name, value in values if isinstance(value, int | float)}


def seed_warning(plan: Plan) -> str:
    if len(plan.seed) >= _UNGUESSABLE_SEED:
        return ""
    return (
        "The seed is short enough to be guessed from the games that are shown, and it gives away "
        "every deal. For a run that you publish while it goes on, give no --seed."
    )


def _public_names(plan: Plan) -> dict[str, str]:
    """A command with no name of its own is known in the run by its command line."""
    names = {}
    for number, player in enumerate(plan.players, 1):
        is_secret = player.kind == "command" and not player.labelled
        public = replace(player, name=f"bot {number}" if is_secret else printable(player.name))
        names[player.name] = public.name
        for own, shown in zip(plan.members(player), plan.members(public), strict=True):
            names[own.name] = shown.name
    return names
