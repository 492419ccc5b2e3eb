"""The standings as columns of text, for a terminal or a web page."""

from gamehost.arena.report import sentences
from gamehost.arena.report.fields import RunReport
from gamehost.arena.run.batch import Timing
from gamehost.arena.run.progress import RunProgress
from gamehost.arena.stats.standings import Standing, round_means
from gamehost.core.parts import traits_of


def standings_columns(
    report: RunReport, order: list[int], progress: RunProgress
) -> dict[str, list[str]]:
    """By heading, all but the names."""
    players = [report.players[index] for index in order]
    timings = [progress.timings.get(player.name, Timing()) for player in players]
    places = sentences.decimals([player.ci95 for player in players])
    columns = {}
    if report.is_rated:
        columns["Rating"] = [_rating(player) for player in players]
    columns["Mean"] = [figure(player.mean, f"z,.{places}f") for player in players]
    columns["95% interval"] = [sentences.span(player.ci95, places) for player in players]
    means = round_means(progress.plan.as_compared(), progress.tallies)
    if any(mean is not None for mean in means):
        event = traits_of(progress.plan.game).round_event or ""
        noun = "hand" if "deal" in event or "hand" in event else "round"
        columns[f"Per {noun}"] = [figure(means[index], f"z,.{places + 1}f") for index in order]
    if report.luck_adjusted:
        columns["Raw mean"] = [figure(player.raw_mean, f"z,.{places}f") for player in players]
    if report.seats > 1 and not report.cooperative:
        columns["Wins"] = [figure(player.win_rate, ".1%") for player in players]
    columns["Faults"] = [_faults(player) for player in players]
    columns["Time/move"] = [
        sentences.duration(t.seconds / t.moves) if t.moves else "-" for t in timings
    ]
    if not report.is_rated:
        columns["Slowest"] = [sentences.duration(t.slowest) if t.moves else "-" for t in timings]
    return columns


def figure(value: object, form: str) -> str:
    return format(value, form) if isinstance(value, int | float) else "-"


def _rating(player: Standing) -> str:
    if not player.games or player.rating is None:
        return "-"
    if not player.rating_ci95:
        return f"{player.rating:.0f}"
    return f"{player.rating:.0f} +/- {player.rating_ci95[1] - player.rating:.0f}"


def _faults(player: Standing) -> str:
    return "\n".join(f"{count:,} {kind}" for kind, count in player.faults.items() if count) or "0"
