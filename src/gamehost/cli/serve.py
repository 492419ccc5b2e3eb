"""`gamehost serve`."""

import os
from collections.abc import Iterator
from typing import Annotated

import typer

from gamehost.bots.pool import BotPool
from gamehost.cli import arguments as shared
from gamehost.cli.streams import claim_stdin, claim_stdout, pass_on_log, warn, warn_beside_logs
from gamehost.core.errors import UsageError
from gamehost.core.files import is_reader_gone
from gamehost.core.seeds import settle_seed
from gamehost.hosting.started_game import GameSupplies
from gamehost.protocol.lines import LineSplitter
from gamehost.records.recorder import RecordTarget
from gamehost.registry.setups import parse_rig, setup_from_arguments
from gamehost.server.session import Session

_CHUNK_BYTES = 1 << 16


def serve(
    game: shared.OptionalGameName = None,
    players: shared.Players = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Exit after N games; with GAME, 1.")
    ] = None,
    seed: shared.Seed = None,
    seats: shared.Seats = None,
    options: shared.GameOptions = None,
    rig: shared.RigText = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Exit 3 at the first error, or if input ends early.")
    ] = False,
    record: shared.RecordPath = None,
    move_time: shared.MoveTime = None,
    startup_time: shared.StartupTime = shared.DEFAULT_LIMITS.startup_time,
    retries: shared.Retries = 0,
    sandbox: shared.Sandbox = False,
    wrap: shared.Wrap = None,
    memory_limit: shared.MemoryLimit = None,
) -> int | None:
    """Play over JSON lines on stdin and stdout."""
    reading, writing = claim_stdin(), claim_stdout().fileno()
    seed = settle_seed(seed)
    scheduled = None
    if game is not None:
        scheduled = setup_from_arguments(
            game, players, "client", seats=seats, options=options, seed=seed
        )
        if all(player.is_bot for player in scheduled.players):
            raise UsageError(
                "No seat is left for the client. For bots alone, use `gamehost match`."
            )
        games = games or 1
    elif seats is not None or options:
        raise UsageError("--seats and -o need a GAME. A `new` request names its own.")

    limits = shared.bot_limits(
        move_time, startup_time, retries, wrap, memory_limit, sandbox, record
    )
    with BotPool(limits, lambda name, stderr: pass_on_log(stderr)) as pool:
        if scheduled:
            pool.loaded_players(scheduled)  # a bot that cannot be had is refused before `hello`
        records = RecordTarget(record, several=games != 1) if record else None
        supplies = GameSupplies(pool, warn_beside_logs, records, saves=False)
        with Session(
            supplies, seed=seed, rig=parse_rig(rig), scheduled=scheduled, games=games, strict=strict
        ) as session:
            _converse(session, reading, writing)
    if session.complaint:
        warn(session.complaint)
    return session.exit_status or int(bool(supplies.lost))


def _converse(session: Session, reading: int, writing: int) -> None:
    """Return once the session is over. A reader that has gone counts as the end of input."""
    for data in _answers(session, reading):
        try:
            while data:
                data = data[os.write(writing, data) :]
        except OSError as error:
            if is_reader_gone(error):
                break
            raise
    if session.exit_status is None:
        session.end_of_input()


def _answers(session: Session, reading: int) -> Iterator[bytes]:
    yield from session.open()
    splitter = LineSplitter()
    while session.exit_status is None:
        chunk = os.read(reading, _CHUNK_BYTES)
        for line in splitter.feed(chunk):
            yield session.receive(line)
            if session.exit_status is not None:
                return
        if not chunk:
            return
