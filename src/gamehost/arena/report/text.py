"""A run as a person sees it: the progress bar, and the final tables."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from string import ascii_lowercase
from typing import TextIO

from rich import box, progress
from rich.console import Console
from rich.table import Table
from rich.text import Text

from gamehost.arena.report import sentences
from gamehost.arena.report.columns import figure, standings_columns
from gamehost.arena.report.fields import RunReport
from gamehost.arena.run.out_folder import OutFolder
from gamehost.arena.run.progress import RunProgress
from gamehost.arena.stats.ranking import Ranked
from gamehost.core.text import printable

_MOST_IN_CROSS_TABLE = 24
_UNBOUNDED = 10_000  # columns, for output that is not a terminal


@contextmanager
def progress_bar(total: int, things: str = "games") -> Iterator[Callable[[int], None]]:
    """Yields a function that takes how many are done. Text for stderr goes above the bar."""
    columns = (
        progress.BarColumn(),
        progress.TextColumn("{task.completed:,} of {task.total:,} " + things),
        progress.TimeRemainingColumn(),
    )
    console = Console(stderr=True, soft_wrap=True)
    with progress.Progress(
        *columns,
        console=console,
        transient=True,
        refresh_per_second=4,
        disable=not console.file.isatty(),
    ) as bar:
        task = bar.add_task("", total=total, start=False)

        def show(games: int) -> None:
            if bar.tasks[0].started:
                bar.update(task, completed=games)
            else:  # the games of an earlier run say nothing of the speed
                bar.reset(task, completed=games)

        yield show


def show_report(
    report: RunReport, progress: RunProgress, folder: OutFolder | None, file: TextIO
) -> None:
    console = Console(file=file, width=None if file.isatty() else _UNBOUNDED)
    ranking = report.ranking()
    parts: list[str | Table] = [sentences.heading(report, progress)]
    if report.games:
        parts.append(_standings(report, ranking, progress))
        parts.append("\n".join(sentences.ranking_words(report)))
        if report.is_rated and len(ranking) > 1:
            parts += _cross_table(report, ranking)
    parts.append("\n".join(sentences.verdicts(report.differences or [], progress)))
    parts += [sentences.earlier_games(progress), *sentences.remarks(report)]
    if league := progress.plan.league:
        parts += map(sentences.not_qualified_words, league.not_qualified)
    notes = sorted(progress.first_faults.values())
    parts += [sentences.fault_words(note, progress.plan, folder) for note in notes]
    for index, part in enumerate(filter(None, parts)):
        if index:
            console.print()
        if isinstance(part, str):
            console.print(Text(part), soft_wrap=True)
        else:
            console.print(part)


def _standings(report: RunReport, ranking: list[Ranked], progress: RunProgress) -> Table:
    columns = standings_columns(report, [each.player for each in ranking], progress)
    places = [str(each.place) if report.tables else "" for each in ranking]
    return _table([("Player", _names(report, ranking, places)), *columns.items()])


def _cross_table(report: RunReport, ranking: list[Ranked]) -> list[str | Table]:
    shares, shown = report.cross_table, ranking[:_MOST_IN_CROSS_TABLE]
    assert shares
    labels = _lettered([each.place for each in shown])
    columns = [("Player", _names(report, shown, labels))]
    for label, other in zip(labels, shown, strict=True):
        cells = [figure(shares[each.player][other.player], ".0%") for each in shown]
        columns.append((label, cells))
    title = "How often the row's player finished ahead of the column's, a tie counting a half"
    more = f" (the first {len(shown)}; --json has all)" if len(shown) < len(ranking) else ""
    return [f"{title}{more}:", _table(columns)]


def _table(columns: list[tuple[str, list[str]]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for index, (header, _) in enumerate(columns):
        table.add_column(header, justify="right" if index else "left", overflow="fold")
    for row in zip(*(cells for _, cells in columns), strict=True):
        table.add_row(*map(Text, row))
    return table


def _names(report: RunReport, ranking: list[Ranked], labels: list[str]) -> list[str]:
    return [
        f"{label} {printable(report.players[each.player].name)}".lstrip()
        for label, each in zip(labels, ranking, strict=True)
    ]


def _lettered(places: list[int]) -> list[str]:
    """A shared place gets a letter for each who has it: 1, 2a, 2b, 4."""
    return [
        f"{place}{ascii_lowercase[n + 1 - place]}" if places.count(place) > 1 else str(place)
        for n, place in enumerate(places)
    ]
