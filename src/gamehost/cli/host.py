"""`gamehost host`."""

import os
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Annotated

import typer

from gamehost.cli import arguments as shared
from gamehost.cli.play import check_resumable
from gamehost.cli.streams import (
    claim_stdin,
    claim_stdout,
    pass_on_log,
    show,
    show_json,
    warn,
    warn_beside_logs,
)
from gamehost.cli.tables import Hints, Listen, PublicUrl, TableFlags, Web, WebPort
from gamehost.core.errors import UsageError
from gamehost.core.outcome import Outcome
from gamehost.core.setup import Setup, only_guests
from gamehost.core.text import number as in_figures
from gamehost.registry.setups import setup_from_arguments

if TYPE_CHECKING:
    from gamehost.hosting.invitations import QrCode
    from gamehost.hosting.shared_table import SharedTable

_WHITE_ON_BLACK = "\x1b[97;40m{}\x1b[0m"


def host(
    context: typer.Context,
    game: shared.OptionalGameName = None,
    players: shared.Players = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Exit after N games; by default, 1.")
    ] = None,
    listen: Listen = None,
    web: Web = False,
    web_port: WebPort = None,
    public_url: PublicUrl = None,
    hints: Hints = False,
    seed: shared.Seed = None,
    seats: shared.Seats = None,
    options: shared.GameOptions = None,
    rig: shared.RigText = None,
    record: shared.RecordPath = None,
    resume: Annotated[
        bool,
        typer.Option(
            "--resume",
            help="Reopen the latest unfinished table, of any game or of GAME, or that of a FILE. "
            "Bots that are commands must be named again.",
        ),
    ] = False,
    as_json: shared.JsonFlag = False,
    move_time: shared.MoveTime = None,
    startup_time: shared.StartupTime = shared.DEFAULT_LIMITS.startup_time,
    retries: shared.Retries = 0,
    sandbox: shared.Sandbox = False,
    wrap: shared.Wrap = None,
    memory_limit: shared.MemoryLimit = None,
) -> int:
    """Deal for guests on other computers, who join with ssh or a browser."""
    from gamehost.bots.pool import BotPool
    from gamehost.hosting.leaving import Terminated, ending_on_signals
    from gamehost.hosting.resuming import find_unfinished
    from gamehost.hosting.started_game import GameSupplies, StartedGame
    from gamehost.records.recorder import RecordTarget

    claim_stdin()
    claim_stdout()
    private = record, shared.as_record(game)
    limits = shared.bot_limits(
        move_time, startup_time, retries, wrap, memory_limit, sandbox, *private
    )
    start: Setup | Path
    named_again: Sequence[str] = ()
    if resume:
        check_resumable(seed, seats, options, rig)
        start, named_again = find_unfinished(game, players or (), warn, hosted=True)
    elif game is None:
        raise UsageError("Name a GAME and its players: gamehost host poker Ann=guest Bob=guest")
    else:
        start = setup_from_arguments(
            game, players, "guest", seats=seats, options=options, seed=seed, rig=rig
        )
    printer = _Printer(as_json)
    try:
        with ending_on_signals(), BotPool(limits, lambda name, log: pass_on_log(log)) as pool:
            target = RecordTarget(record, several=(games or 1) > 1) if record else None
            supplies = GameSupplies(pool, warn_beside_logs, target)
            with StartedGame(start, supplies, named_again) as first:
                _check_people(first.loop.setup, resume)
                _deal(TableFlags.of(context).table(first, report=printer.tell), printer)
    except Terminated as ending:
        return ending.exit_status
    return int(bool(supplies.lost))


def _check_people(setup: Setup, is_resumed: bool) -> None:
    if only_guests(setup.players):
        return
    if is_resumed:
        raise UsageError("That game is not for guests alone. Use `gamehost play --resume`.")
    raise UsageError("No seat is left for a guest. For bots alone, use `gamehost match`.")


def _deal(table: "SharedTable", printer: "_Printer") -> None:
    def say_how_to_go_on() -> None:
        if how := table.current.how_to_go_on():
            printer.tell(how)

    with ExitStack() as afterwards, table:  # closing may begin the next game's record
        afterwards.callback(say_how_to_go_on)
        printer.invite(table)
        table.start(partial(printer.result, table))
        table.wait()


def _can_draw() -> bool:
    stdout = claim_stdout()
    has_blocks = "utf" in stdout.encoding.lower()
    return stdout.isatty() and has_blocks and os.environ.get("TERM") != "dumb"


class _Printer:
    """The host's output, from any thread. With JSON on stdout, words go to stderr."""

    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._lock = RLock()
        self._table: SharedTable | None = None  # while QR codes are to be shown
        self._last_code: QrCode | None = None

    def invite(self, table: "SharedTable") -> None:
        invitations = table.invitations
        if self._as_json:
            show_json(invitations.as_json())
        else:
            heading = f"{table.title} starts when all have joined."
            show("\n".join([heading, *invitations.lines(), ""]))
            self._table = table if _can_draw() else None
            self._show_qr_code()

    def tell(self, news: str) -> None:
        warn(news) if self._as_json else self._print(news)
        self._show_qr_code()

    def result(self, table: "SharedTable", number: int, outcome: Outcome) -> None:
        if self._as_json:
            fields = "scores", "ranks", "reason", "faults"
            return self._print({"game": number} | {name: getattr(outcome, name) for name in fields})
        names = table.current.loop.setup.names
        seats = zip(outcome.ranks, names, outcome.scores, outcome.faults, strict=True)
        places = [
            f"{rank}. {name} {in_figures(score)}{f' ({fault})' if fault else ''}"
            for rank, name, score, fault in sorted(seats, key=lambda seat: seat[0])
        ]
        return self._print(f"Game {number} of {table.terms.games}:  {'   '.join(places)}")

    def _show_qr_code(self) -> None:
        """That of the first guest who has yet to come, since a camera would mix up several."""
        if (table := self._table) is None or table.presence.begun:
            return
        with self._lock, suppress(OSError):
            code = next(iter(table.invitations.qr_codes(table.presence.awaited()).values()), None)
            if code and code != self._last_code:
                self._last_code = code
                show(code.caption)
                for row in code.rows:
                    claim_stdout().write(f"{_WHITE_ON_BLACK.format(row)}\n")

    def _print(self, output: object) -> None:
        """The guests' game goes on, even if nobody is reading this."""
        with self._lock, suppress(OSError):
            show(output) if isinstance(output, str) else show_json(output)
