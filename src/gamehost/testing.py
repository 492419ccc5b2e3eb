"""`gamehost check` and a driver of screens, for a game's own tests."""

from collections.abc import Mapping
from os import PathLike, fspath
from typing import Any

from gamehost.check.report import Failure, Report
from gamehost.check.runner import CALL_SECONDS, check_game
from gamehost.check.suite import CheckRequest
from gamehost.core.game import Game
from gamehost.terminal.screen.driver import ScreenDriver

__all__ = ["CheckFailed", "Failure", "Report", "ScreenDriver", "check"]


class CheckFailed(AssertionError):
    """The game failed a check. The message is `report`, as text."""

    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.report = report


def check(
    game: str | type[Game],
    *,
    seats: int | None = None,
    options: Mapping[str, Any] | None = None,
    games: int | None = None,
    seed: str | int = CheckRequest().seed,
    move_time: float = CALL_SECONDS,
    records: str | PathLike[str] | None = None,
) -> Report:
    """Check an installed game, or a Game class, and raise `CheckFailed` unless it passes."""
    __tracebackhide__ = True  # pytest shows the caller's line, not this function
    folder = None if records is None else fspath(records)
    request = CheckRequest(seats, dict(options or {}), (), games, str(seed), folder)
    report = check_game(game, request, move_time)
    if report.failures:
        raise CheckFailed(report)
    return report
