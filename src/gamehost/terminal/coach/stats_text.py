"""A person's statistics in words, for `gamehost stats` and for the menu."""

from collections.abc import Sequence
from textwrap import fill

from gamehost.coach.habits import has_named_theme
from gamehost.coach.stats import Against, Summary
from gamehost.core.text import counted, number, printable
from gamehost.terminal.model.figures import figure, sparkline

NO_GAMES = "No game has been finished yet. `gamehost play` starts one."
TITLES = ("Game", "Player", "Games", "Wins", "Draws", "Best", "Mean", "Trend")

_THEMES_LISTED = 3


def table_row(summary: Summary, has_bars: bool) -> tuple[str, ...]:
    return (
        summary.game,
        summary.player,
        str(summary.games),
        *(str(count) if summary.contests else "-" for count in (summary.wins, summary.draws)),
        number(summary.best),
        figure(summary.mean),
        _trend(summary.trend, summary.direction, has_bars) or "-",
    )


def section(summary: Summary, has_bars: bool, width: int) -> str:
    """What goes beneath the table."""
    lines = [
        fill(printable(line), width, initial_indent="  ", subsequent_indent="    ")
        for line in _details(summary, has_bars)
    ]
    return "\n".join([_title(summary), *lines])


def stats_page(found: Sequence[Summary], has_bars: bool) -> str:
    """All of it with no table, for a page that wraps its own lines."""
    sections = [
        "\n  ".join([_title(each), _totals(each, has_bars), *_details(each, has_bars)])
        for each in found
    ]
    return "\n\n".join(sections) or NO_GAMES


def _title(summary: Summary) -> str:
    return printable(f"{summary.game}, {summary.player}")


def _totals(summary: Summary, has_bars: bool) -> str:
    scores = f"best {number(summary.best)}, mean {figure(summary.mean)}"
    trend = _trend(summary.trend, summary.direction, has_bars)
    return f"{counted(summary.games, 'game')}, {scores} {trend}".rstrip()


def _details(summary: Summary, has_bars: bool) -> list[str]:
    lines = [_against(each) for each in summary.opponents]
    if summary.accuracy is None:
        why = (
            "the search cannot judge this game" if summary.reviewed else "no game has been reviewed"
        )
        return [*lines, f"Accuracy: {why}"]
    trend = _trend(summary.accuracy_trend, summary.accuracy_direction, has_bars)
    reviewed = f"{summary.reviewed:,} of {counted(summary.games, 'game')} reviewed"
    lines.append(f"Accuracy {summary.accuracy:.0f}, from {reviewed} {trend}".rstrip())
    if summary.outdated:
        lines.append(
            f"Left out: {counted(summary.outdated, 'review')} by an older yardstick. "
            f"To bring them in: gamehost review --game {summary.game}"
        )
    themes = summary.themes[:_THEMES_LISTED]
    if summary.accuracy < 100 and has_named_theme(each.theme for each in themes):
        costs = ", ".join(f"{each.theme} {figure(each.loss_per_game)}" for each in themes)
        lines.append(f"Costliest themes, in loss per game: {costs}")
    return lines


def _against(each: Against) -> str:
    drawn = f", {each.draws:,} drawn" if each.draws else ""
    results = f"won {each.wins:,} of {each.games:,}{drawn}, mean {figure(each.mean)}"
    return f"Against {each.opponent}: {results}{f', {each.direction}' if each.direction else ''}"


def _trend(values: Sequence[float], direction: str | None, has_bars: bool) -> str:
    return f"{sparkline(values) if has_bars else ''} {direction or ''}".strip()
