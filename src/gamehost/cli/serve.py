"""`gamehost serve`."""

from typing import Annotated

import typer

from gamehost.bots.pool import BotPool
from gamehost.cli import arguments as shared
from gamehost.cli.streams import claim_stdin, claim_stdout, pass_on_log, warn
from gamehost.core.errors import UsageError
from gamehost.core.game_loop import GameLoop
from gamehost.core.seeds import settle_seed
from gamehost.core.setup import Setup
from gamehost.records.recorder import Recorder, RecordTarget
from gamehost.server.session import Session
from gamehost.server.stdio import converse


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
    wrap: shared.Wrap = None,
) -> int | None:
    """Play over JSON lines on stdin and stdout."""
    reading, writing = claim_stdin(), claim_stdout().fileno()
    seed = settle_seed(seed)
    scheduled = None
    if game is not None:
        scheduled = shared.setup_from_arguments(
            game, players, "client", seats=seats, options=options, seed=seed
        )
        if all(player.is_bot for player in scheduled.players):
            raise UsageError(
                "No seat is left for the client. For bots alone, use `gamehost match`."
            )
        games = games or 1
    elif seats is not None or options:
        raise UsageError("--seats and -o need a GAME. A `new` request names its own.")

    limits = shared.bot_limits(move_time, startup_time, retries, wrap)
    with BotPool(limits, lambda name, stderr: pass_on_log(stderr)) as pool:
        if scheduled:
            pool.players(scheduled)  # a bot that cannot be had is refused before `hello`
        venue = _Venue(pool, RecordTarget(record, several=games != 1) if record else None)
        session = Session(
            venue.start_game,
            seed=seed,
            rig=shared.parse_rig(rig),
            scheduled=scheduled,
            games=games,
            strict=strict,
        )
        converse(session, reading, writing)
    if session.complaint:
        warn(session.complaint)
    return session.exit_status or int(venue.lost_a_record)


class _Venue:
    """Gives each game of a session its bots and its record."""

    def __init__(self, pool: BotPool, records: RecordTarget | None) -> None:
        self.lost_a_record = False
        self._pool = pool
        self._records = records
        self._recorder: Recorder | None = None

    def start_game(self, setup: Setup) -> GameLoop:
        players = self._pool.players(setup)
        if self._recorder:
            self._recorder.close()
        self._recorder = self._open_record(setup)
        return GameLoop(
            setup,
            players,
            lambda seat, fault: warn(shared.fault_notice(setup, seat, fault)),
            self._recorder,
        )

    def _open_record(self, setup: Setup) -> Recorder | None:
        if not self._records:
            return None
        setup.table()  # a game that cannot even begin leaves no record
        recorder = Recorder(self._records.create(setup.name), self._lose_record)
        recorder.header(setup)
        return recorder

    def _lose_record(self, cause: str) -> None:
        self.lost_a_record = True
        warn(cause)
