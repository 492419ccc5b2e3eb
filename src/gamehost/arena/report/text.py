"""A run as a person sees it: the progress bar, and the final tables."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TextIO

from rich import box, progress
from rich.console import Console
from rich.table import Table
from rich.text import Text

from gamehost.arena.report import sentences
from gamehost.arena.report.columns import best_first, figure, is_rated, standings_columns
from gamehost.arena.report.fields import RunReport
from gamehost.arena.run.out_folder import OutFolder
from gamehost.arena.run.progress import RunProgress
from gamehost.arena.stats.standings import Standing
from gamehost.core.text import printable

_MOST_IN_CROSS_TABLE = 24
_UNBOUNDED = 10_000  # columns, for output that is not a terminal


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[int], None]]:
    """Yields a function that takes the games played. Text for stderr goes above the bar."""
    columns = (
        progress.BarColumn(),
        progress.TextColumn("{task.completed:,} of {task.total:,} games"),
        progress.TimeRemainingColumn(),
    )
    console = Console(stderr=True, soft_wrap=True)
    with progress.Progress(*columns, console=console, transient=True, refresh_per_second=4) as bar:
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
    order = best_first(report)
    parts: list[str | Table] = [sentences.heading(report, progress)]
    if report.games:
        parts.append(_standings(report, order, progress))
        if is_rated(report) and len(order) > 1:
            parts += _cross_table(report, order)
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


def _standings(report: RunReport, order: list[int], progress: RunProgress) -> Table:
    names = _names([report.players[index] for index in order], numbered=is_rated(report))
    return _table({"Player": names} | standings_columns(report, order, progress))


def _cross_table(report: RunReport, order: list[int]) -> list[str | Table]:
    shares, shown = report.cross_table, order[:_MOST_IN_CROSS_TABLE]
    assert shares
    columns = {"Player": _names([report.players[index] for index in shown], numbered=True)}
    for place, other in enumerate(shown, 1):
        columns[str(place)] = [figure(shares[index][other], ".0%") for index in shown]
    title = "How often the row's player finished ahead of the column's, a tie counting a half"
    more = f" (the first {len(shown)}; --json has all)" if len(shown) < len(order) else ""
    return [f"{title}{more}:", _table(columns)]


def _table(columns: dict[str, list[str]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for index, header in enumerate(columns):
        table.add_column(header, justify="right" if index else "left", overflow="fold")
    for row in zip(*columns.values(), strict=True):
        table.add_row(*map(Text, row))
    return table


def _names(players: Sequence[Standing], numbered: bool) -> list[str]:
    return [
        (f"{place} " if numbered else "") + printable(player.name)
        for place, player in enumerate(players, 1)
    ]
