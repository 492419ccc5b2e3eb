"""`gamehost review`."""

import os
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Annotated

import typer

from gamehost.cli import INTERRUPTED
from gamehost.cli.arguments import JsonFlag
from gamehost.cli.listings import terminal_columns
from gamehost.cli.play import Plain
from gamehost.cli.streams import claim_stdin, claim_stdout, show, show_json, warn
from gamehost.core.errors import GamehostError, UsageError
from gamehost.core.limits import MAX_JOBS
from gamehost.core.text import counted, printable
from gamehost.records.paths import skip_notice

if TYPE_CHECKING:
    from gamehost.coach.report import ReviewTally
    from gamehost.coach.selection import Chosen, Selection

_NAMES_OFFERED = 20
_PROGRESS_SECONDS = 0.25


def review(
    path: Annotated[
        Path | None,
        typer.Argument(
            metavar="PATH",
            help="A record, a folder of them or an --out folder; by default your saved games.",
        ),
    ] = None,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose moves, if there is a choice.")
    ] = None,
    game: Annotated[
        str | None, typer.Option(metavar="NAME", help="Which game, if there is a choice.")
    ] = None,
    jobs: Annotated[
        int, typer.Option(metavar="N", min=1, max=MAX_JOBS, help="Review in N processes.")
    ] = 1,
    as_json: JsonFlag = False,
    moves: Annotated[
        bool, typer.Option("--moves", help="Print a JSON line for each of the player's moves.")
    ] = False,
    browse: Annotated[
        bool,
        typer.Option(
            "--browse", help="Go through one record on the table; by default the last one played."
        ),
    ] = False,
    plain: Plain = False,
) -> int:
    """Find where a person or a bot loses points, and how much was luck."""
    from gamehost.coach.move_lines import reviewed_moves
    from gamehost.coach.selection import find_records, select
    from gamehost.records.saved_games import last_played
    from gamehost.terminal.coach.report_text import report_text

    stdout = claim_stdout()
    if browse and (as_json or moves or (path and os.path.isdir(path))):  # noqa: PTH112 - as in `replay`
        raise UsageError("--browse takes one record, and no --json or --moves.")
    if browse and not (path or game or player):
        path = last_played()
    selection = select(find_records(path, _skip), game, player, _choose)
    if browse:
        return _browse(selection.records[-1], plain)
    tally, is_whole = _tally(selection, jobs, moves)
    report = tally.report(selection.game, selection.player)
    if moves:
        if report.caveat:
            warn(report.caveat)
        for chosen, ratings in tally.ratings:
            for line in reviewed_moves(chosen, ratings, tally.tendencies):
                show_json(line)
    elif as_json:
        show_json(report)
    else:
        show(report_text(report, tally, min(terminal_columns(stdout) or 80, 100) - 1))
    return 0 if is_whole else INTERRUPTED


def _browse(chosen: "Chosen", plain: bool) -> int:
    from gamehost.terminal.coach.entries import review_record
    from gamehost.terminal.local.opening import run_in_terminal

    work = partial(review_record, path=chosen.path, seat=chosen.seat)
    return run_in_terminal(work, plain, claim_stdin, claim_stdout(), warn)


def _tally(selection: "Selection", jobs: int, keeps_moves: bool) -> tuple["ReviewTally", bool]:
    """Also whether it was not interrupted. Unfinished games count only if there are no others."""
    from gamehost.coach.batch import review_each
    from gamehost.coach.report import ReviewTally
    from gamehost.registry.catalog import find_game

    if len(selection.records) > 1:
        find_game(selection.game)  # if it is missing, say so once and not for each record
    finished, unfinished = ReviewTally(keeps_moves), ReviewTally(keeps_moves)
    progress = _ProgressLine(len(selection.records))
    failure, is_whole = None, True
    try:
        with closing(review_each(selection.records, jobs, progress.show, warn)) as reviews:
            for chosen, found in reviews:
                if not isinstance(found, GamehostError):
                    (finished if found.is_finished else unfinished).add(chosen, found)
                    failure = failure or found.adviser_failure
                elif len(selection.records) == 1:
                    raise found
                else:
                    progress.clear()
                    _skip(chosen.path, found)
                progress.done += 1
                progress.show()
    except KeyboardInterrupt:
        if not finished.games:
            raise
        is_whole = False
    finally:
        progress.clear()
    if failure:
        warn(failure)
    if not is_whole:
        warn(f"Interrupted, so this is of the first {counted(finished.games, 'game')} only.")
    if finished.games and unfinished.games:
        warn(f"Left out: {counted(unfinished.games, 'unfinished game')}.")
    if not (finished.games or unfinished.games):
        raise GamehostError("None of the records could be reviewed.")
    return finished if finished.games else unfinished, is_whole


class _ProgressLine:
    """One line on stderr, if that is a terminal and the review takes a while."""

    def __init__(self, games: int) -> None:
        self.done = 0
        self._games = games
        self._is_wanted = os.isatty(2)
        self._due = monotonic() + _PROGRESS_SECONDS
        self._width = 0

    def show(self, moves: int = 0) -> None:
        if self._is_wanted and monotonic() >= self._due:
            self._due = monotonic() + _PROGRESS_SECONDS
            game = f"game {min(self.done + 1, self._games):,} of {self._games:,}"
            self._write(f"Reviewing {game if self._games > 1 else f'move {moves + 1:,}'}")

    def clear(self) -> None:
        if self._width:
            self._write("")

    def _write(self, text: str) -> None:
        with suppress(OSError):
            print(f"\r{text:{self._width}}\r", end="", file=sys.stderr, flush=True)
        self._width = len(text)


def _skip(path: Path, error: GamehostError) -> None:
    warn(skip_notice(path, error))


def _choose(flag: str, names: Sequence[str]) -> str:
    """Ask, if someone is there to answer."""
    kind = flag.removeprefix("--")
    listed = ", ".join(names[:_NAMES_OFFERED]) + (", ..." if len(names) > _NAMES_OFFERED else "")
    while os.isatty(0) and os.isatty(2):
        print(printable(f"Which {kind} ({listed})? "), end="", file=sys.stderr, flush=True)
        typed = sys.stdin.buffer.readline().decode(sys.stdin.encoding, "replace").strip().casefold()
        if not typed:
            break
        begun = [name for name in names if name.casefold().startswith(typed)]
        if len(found := [name for name in begun if name.casefold() == typed] or begun) == 1:
            return found[0]
    raise UsageError(f"The records have several {kind}s: {listed}. Choose one with {flag} NAME.")
