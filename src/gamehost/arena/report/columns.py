"""The standings as columns of text, for a terminal or a web page."""

from gamehost.arena.report import sentences
from gamehost.arena.report.fields import RunReport
from gamehost.arena.run.batch import Timing
from gamehost.arena.run.progress import RunProgress
from gamehost.arena.stats.standings import Standing


def is_rated(report: RunReport) -> bool:
    return report.tables is not None and not report.cooperative


def best_first(report: RunReport) -> list[int]:
    def merit(index: int) -> tuple[bool, float, float]:
        player = report.players[index]
        return bool(player.games), (is_rated(report) and player.rating) or 0, player.mean or 0

    return sorted(range(len(report.players)), key=merit, reverse=True)


def standings_columns(
    report: RunReport, order: list[int], progress: RunProgress
) -> dict[str, list[str]]:
    """By heading, all but the names."""
    players = [report.players[index] for index in order]
    timings = [progress.timings.get(player.name, Timing()) for player in players]
    places = sentences.decimals([player.ci95 for player in players])
    columns = {}
    if is_rated(report):
        columns["Rating"] = [_rating(player) for player in players]
    columns["Mean"] = [figure(player.mean, f"z,.{places}f") for player in players]
    columns["95% interval"] = [sentences.span(player.ci95, places) for player in players]
    if report.seats > 1 and not report.cooperative:
        columns["Wins"] = [figure(player.win_rate, ".1%") for player in players]
    columns["Faults"] = [_faults(player) for player in players]
    columns["Time/move"] = [
        sentences.duration(t.seconds / t.moves) if t.moves else "-" for t in timings
    ]
    if not is_rated(report):
        columns["Slowest"] = [sentences.duration(t.slowest) if t.moves else "-" for t in timings]
    return columns


def figure(value: float | None, form: str) -> str:
    return "-" if value is None else format(value, form)


def _rating(player: Standing) -> str:
    if not player.games or player.rating is None:
        return "-"
    if not player.rating_ci95:
        return f"{player.rating:.0f}"
    return f"{player.rating:.0f} +/- {player.rating_ci95[1] - player.rating:.0f}"


def _faults(player: Standing) -> str:
    return "\n".join(f"{count:,} {kind}" for kind, count in player.faults.items() if count) or "0"
