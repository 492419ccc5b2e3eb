"""A run as a person sees it: the progress bar, and the final tables."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TextIO

from rich import box, progress
from rich.console import Console
from rich.table import Table
from rich.text import Text

from gamehost.arena.report import sentences
from gamehost.arena.report.fields import RunReport
from gamehost.arena.run.batch import Timing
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
    rated = report.tables is not None and not report.cooperative
    order = sorted(
        range(len(report.players)),
        key=lambda index: _merit(report.players[index], rated),
        reverse=True,
    )
    parts: list[str | Table] = [sentences.heading(report, progress.plan)]
    if report.games:
        parts.append(_standings(report, order, progress, rated))
        if rated and len(order) > 1:
            parts += _cross_table(report, order)
    parts.append("\n".join(map(sentences.verdict, report.differences or ())))
    parts += sentences.remarks(report, progress.restored_games)
    notes = sorted(progress.first_faults.values())
    parts += [sentences.fault_words(note, progress.plan, folder) for note in notes]
    for index, part in enumerate(filter(None, parts)):
        if index:
            console.print()
        if isinstance(part, str):
            console.print(Text(part), soft_wrap=True)
        else:
            console.print(part)


def _merit(player: Standing, rated: bool) -> tuple[bool, float, float]:
    return bool(player.games), (rated and player.rating) or 0, player.mean or 0


def _standings(report: RunReport, order: list[int], progress: RunProgress, rated: bool) -> Table:
    players = [report.players[index] for index in order]
    timings = [progress.timings.get(player.name, Timing()) for player in players]
    places = sentences.decimals([player.ci95 for player in players])
    columns = {"Player": _names(players, numbered=rated)}
    if rated:
        columns["Rating"] = [_rating(player) for player in players]
    columns["Mean"] = [_figure(player.mean, f"z,.{places}f") for player in players]
    columns["95% interval"] = [sentences.span(player.ci95, places) for player in players]
    if report.seats > 1 and not report.cooperative:
        columns["Wins"] = [_figure(player.win_rate, ".1%") for player in players]
    columns["Faults"] = [_faults(player) for player in players]
    columns["Time/move"] = [
        sentences.duration(t.seconds / t.moves) if t.moves else "-" for t in timings
    ]
    if not rated:
        columns["Slowest"] = [sentences.duration(t.slowest) if t.moves else "-" for t in timings]
    return _table(columns)


def _cross_table(report: RunReport, order: list[int]) -> list[str | Table]:
    shares, shown = report.cross_table, order[:_MOST_IN_CROSS_TABLE]
    assert shares
    columns = {"Player": _names([report.players[index] for index in shown], numbered=True)}
    for place, other in enumerate(shown, 1):
        columns[str(place)] = [_figure(shares[index][other], ".0%") for index in shown]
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


def _rating(player: Standing) -> str:
    if not player.games or player.rating is None:
        return "-"
    if not player.rating_ci95:
        return f"{player.rating:.0f}"
    return f"{player.rating:.0f} +/- {player.rating_ci95[1] - player.rating:.0f}"


def _faults(player: Standing) -> str:
    return "\n".join(f"{count:,} {kind}" for kind, count in player.faults.items() if count) or "0"


def _figure(value: float | None, form: str) -> str:
    return "-" if value is None else format(value, form)
