"""The ways into the coach, for `play`, the menu and the end of a game."""

from contextlib import suppress
from pathlib import Path

from gamehost.coach.daily import daily_at, todays
from gamehost.coach.stats import summaries
from gamehost.coach.store import why_no_review
from gamehost.core.errors import NoHint
from gamehost.core.parts import adviser_of
from gamehost.records.playback import Playback, open_playback
from gamehost.registry.catalog import find_game
from gamehost.terminal.coach.daily import run_daily
from gamehost.terminal.coach.drill import DrillSession
from gamehost.terminal.coach.review import ReviewTour
from gamehost.terminal.coach.stats_text import stats_page
from gamehost.terminal.coach.view import Stopped
from gamehost.terminal.frontend import Frontend


def can_review(playback: Playback) -> bool:
    return why_no_review(playback) is None


def review_record(frontend: Frontend, path: Path, seat: int, is_guest: bool = False) -> None:
    """`is_guest`: the reader is not the record's owner."""
    playback = open_playback(path, frontend.warn)
    daily = daily_at(path)
    is_over = playback.record.has_result() or bool(daily and daily.is_done())
    with suppress(Stopped):
        ReviewTour(frontend, playback, seat, is_over and not is_guest).run()


def play_daily(frontend: Frontend, game_name: str) -> None:
    run_daily(frontend, todays(game_name))


def resume_daily(frontend: Frontend, path: Path) -> bool:
    """False if that record is no daily game."""
    if daily := daily_at(path):
        if not daily.path.samefile(path):
            frontend.warn(f"That is a copy of a daily game, which goes on in {daily.path}.")
        run_daily(frontend, daily)
    return daily is not None


def daily_status(game_name: str) -> str:
    daily = todays(game_name)
    if daily.is_done():
        return f"done, streak {daily.streak()}"
    return "begun" if daily.path.exists() else ""


def play_drill(frontend: Frontend, game_name: str) -> None:
    name, game = find_game(game_name)
    if adviser_of(game) is None:
        raise NoHint(f"{name} has no hints, and so no drills.")
    DrillSession(frontend, name, game).run()


def show_stats(frontend: Frontend) -> None:
    frontend.read("Statistics", stats_page(summaries(frontend.warn), not frontend.is_plain))
