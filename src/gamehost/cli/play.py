"""`gamehost play`."""

from pathlib import Path
from typing import Annotated

import typer

from gamehost.cli import arguments as shared
from gamehost.cli.streams import claim_stdin, claim_stdout, warn
from gamehost.cli.tables import Hints, Listen, PublicUrl, TableFlags, Web, WebPort
from gamehost.core.errors import UsageError
from gamehost.registry.setups import setup_from_arguments

Plain = Annotated[
    bool, typer.Option("--plain", help="Line by line, in words, as for a screen reader.")
]


def play(
    context: typer.Context,
    game: shared.OptionalGameName = None,
    players: shared.Players = None,
    seed: shared.Seed = None,
    seats: shared.Seats = None,
    options: shared.GameOptions = None,
    rig: shared.RigText = None,
    record: shared.RecordPath = None,
    plain: Plain = False,
    resume: Annotated[
        bool,
        typer.Option(
            "--resume",
            help="Go on with the latest unfinished game, of any kind or of GAME, or with a FILE. "
            "Bots that are commands must be named again.",
        ),
    ] = False,
    daily: Annotated[
        bool, typer.Option("--daily", help="Today's short game, the same for everyone.")
    ] = False,
    drill: Annotated[
        bool, typer.Option("--drill", help="Practise on positions from your past mistakes.")
    ] = False,
    listen: Listen = None,
    web: Web = False,
    web_port: WebPort = None,
    public_url: PublicUrl = None,
    hints: Hints = False,
    move_time: shared.MoveTime = None,
    startup_time: shared.StartupTime = shared.DEFAULT_LIMITS.startup_time,
    retries: shared.Retries = 0,
    sandbox: shared.Sandbox = False,
    wrap: shared.Wrap = None,
    memory_limit: shared.MemoryLimit = None,
) -> int:
    """Play in the terminal. With no game, choose from a menu."""
    from gamehost.bots.pool import BotPool
    from gamehost.hosting.resuming import find_unfinished
    from gamehost.hosting.started_game import GameSupplies, StartedGame
    from gamehost.records.recorder import RecordTarget
    from gamehost.terminal.frontend import Frontend
    from gamehost.terminal.local.opening import run_in_terminal
    from gamehost.terminal.play_session import PlaySession

    claim_stdout()
    private = record, shared.as_record(game)
    limits = shared.bot_limits(
        move_time, startup_time, retries, wrap, memory_limit, sandbox, *private
    )
    if resume:
        check_resumable(seed, seats, options, rig)
    if game is None and (seats is not None or options):
        raise UsageError("--seats and -o need a GAME.")
    if daily or drill:
        flags = {"--drill": daily and drill, "--resume": resume, "PLAYER": players, "-o": options}
        values = {"--seats": seats, "--rig": rig, "--record": record, "--seed": seed}
        given = [name for name in flags if flags[name]]
        given += [name for name in values if values[name] is not None]
        _check_alone("--daily" if daily else "--drill", game, given)
    table_flags, lost = TableFlags.of(context), set[Path]()

    def work(frontend: Frontend) -> None:
        def with_guests(first: StartedGame) -> int:
            from gamehost.terminal.at_table import play_with_guests

            is_from_menu = game is None and not first.resumed_from
            make_table = table_flags._replace(web=web or is_from_menu).table
            return play_with_guests(frontend, first, make_table, is_from_menu and listen is None)

        with BotPool(limits) as pool:
            target = RecordTarget(record, several=False) if record else None
            session = PlaySession(
                frontend, GameSupplies(pool, frontend.warn, target, lost=lost), with_guests
            )
            if game and (daily or drill):
                from gamehost.terminal.coach.entries import play_daily, play_drill

                (play_daily if daily else play_drill)(frontend, game)
            elif resume:
                session.resume_file(*find_unfinished(game, players or (), frontend.warn))
            elif game is None:
                from gamehost.terminal.front_door import FrontDoor

                FrontDoor(frontend, session, seed, rig).run()
            else:
                setup = setup_from_arguments(
                    game, players, "human", seats=seats, options=options, seed=seed, rig=rig
                )
                flag = "--listen" if listen is not None else "--web" * table_flags.wants_web
                if flag and not any(player.is_guest for player in setup.players):
                    raise UsageError(f"{flag} needs a guest among the players, as in Bob=guest.")
                session.begin(setup)

    return run_in_terminal(work, plain, claim_stdin, claim_stdout(), warn) or int(bool(lost))


def check_resumable(
    seed: str | None, seats: int | None, options: list[str] | None, rig: str | None
) -> None:
    if seed is not None or seats is not None or options or rig:
        raise UsageError("--seed, --seats, -o and --rig cannot change a game that is resumed.")


def _check_alone(flag: str, game: str | None, given: list[str]) -> None:
    if game is None:
        raise UsageError(f"{flag} needs a GAME: see `gamehost games`.")
    if given:
        raise UsageError(f"{flag} sets up its own game, so it takes no {given[0]}.")
