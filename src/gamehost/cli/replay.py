"""`gamehost replay`."""

import os
from collections.abc import Sequence, Sized
from pathlib import Path
from typing import Annotated

import typer

from gamehost.bots.trace import Answer, traced_answers
from gamehost.cli.play import Plain
from gamehost.cli.streams import claim_stdin, claim_stdout, show, warn
from gamehost.core.errors import RecordError, UsageError
from gamehost.core.setup import own_seat
from gamehost.core.text import counted
from gamehost.records.playback import Playback, open_playback, verify_folder
from gamehost.records.saved_games import last_played


def replay(
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="FILE",
            help="A game's record; by default the last one played. --verify also takes a folder.",
        ),
    ] = None,
    seat: Annotated[
        int | None,
        typer.Option(metavar="N", help="Whose game to show; by default the first person's."),
    ] = None,
    reveal: Annotated[bool, typer.Option("--reveal", help="Turn all cards up.")] = False,
    verify: Annotated[bool, typer.Option("--verify", help="Only check that it replays.")] = False,
    review: Annotated[
        bool, typer.Option("--review", help="List the seat's costliest moves.")
    ] = False,
    plain: Plain = False,
) -> int:
    """Step through a recorded game, check it, or review its moves."""
    claim_stdout()
    if verify and review:
        raise UsageError("Give --verify or --review, not both.")
    file = file or last_played()
    if verify and os.path.isdir(file):  # noqa: PTH112 - Path.is_dir raises on a long name
        good, count = verify_folder(file, warn)
        show(f"{file}: {good:,} good of {count:,}.")
        return int(good < count)
    playback = open_playback(file, warn)
    answers = () if verify or review else _traced_answers(file, playback)
    seat = _chosen_seat(playback, seat, answers)
    if verify:
        playback.verify()
        state = "to its result" if playback.outcome else "as far as it goes; it is unfinished"
        moves = counted(playback.loop.move_count, "move")
        show(f"{file}: {moves} of {playback.setup.name}, good {state}.")
        return 0

    from gamehost.terminal.frontend import Frontend
    from gamehost.terminal.local.opening import run_in_terminal
    from gamehost.terminal.plain.review import review_lines

    def work(frontend: Frontend) -> None:
        if review:
            frontend.say("\n".join(review_lines(playback, seat)))
        else:
            frontend.replay(playback, seat, reveal, answers)

    return run_in_terminal(work, plain or review, claim_stdin, claim_stdout(), warn)


def _traced_answers(file: Path, playback: Playback) -> Sequence[Sequence[Answer]]:
    try:
        return traced_answers(file, len(playback.setup.players))
    except RecordError as error:
        warn(str(error))
        return ()


def _chosen_seat(playback: Playback, seat: int | None, answers: Sequence[Sized]) -> int:
    """By default the first person's, or else the first traced bot's."""
    players = playback.setup.players
    if seat is None:
        traced = next((seat for seat, answered in enumerate(answers) if answered), 0)
        return traced if players[own := own_seat(players)].is_bot else own
    if not 0 <= seat < len(players):
        raise UsageError(f"--seat must be from 0 to {len(players) - 1} for this game, not {seat}.")
    return seat
