"""The work that a worker does, whether it is this process, another, or on a cluster."""

import gc
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property, partial
from io import BytesIO
from pathlib import Path
from threading import Event, Lock
from time import perf_counter
from typing import NoReturn

import msgspec

from gamehost.arena.deals import event_of_a_round, play_deal
from gamehost.arena.plan import GameId
from gamehost.arena.run.batch import (
    BatchResult,
    DealBatch,
    FaultNote,
    GameFiles,
    Logs,
    Timing,
    WorkOrder,
)
from gamehost.arena.run.settings import RunSettings
from gamehost.arena.run.stopwatch import Stopwatch
from gamehost.arena.stats.tally import Tally
from gamehost.bots.pool import BotPool
from gamehost.core.errors import GamehostError, PluginError, RecordError, UsageError
from gamehost.core.game_loop import GameLoop, OnFault
from gamehost.core.limits import MAX_LOG_BYTES
from gamehost.core.outcome import FaultKind
from gamehost.core.players import Fault, Player
from gamehost.core.setup import PlayerSpec, Setup
from gamehost.core.text import plain_text
from gamehost.core.turns import SeatContext, Turn
from gamehost.core.version import VERSION
from gamehost.records.failures import keep_failure
from gamehost.records.recorder import Recorder

FaultReporter = Callable[[FaultNote], None]

_OBJECTS_BETWEEN_COLLECTIONS = 20_000
_TIME_EVERY = 16  # deals among built-in bots, whose moves can be nearly as quick as timing them


class BatchPlayer:
    """Plays batches for one run, one at a time, and keeps its bots' processes between them."""

    def __init__(self, order: WorkOrder, stopped: Event) -> None:
        """Once `stopped` is set, it begins no further game."""
        if order.version != VERSION:
            raise GamehostError(f"A worker has gamehost {VERSION}, not {order.version}.")
        # Games are freed as they end, so Python's frequent search for cycles finds nothing.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        self._order = order
        self._settings = settings = msgspec.json.decode(order.settings, type=RunSettings)
        self._stopped = stopped
        self.plan = plan = settings.plan()
        self._owners = {
            member.name: player.name for player in plan.players for member in plan.members(player)
        }
        self._logs: defaultdict[str, bytearray] = defaultdict(bytearray)
        self._logs_lock = Lock()
        self._logged: defaultdict[str, int] = defaultdict(int)
        self.pool = BotPool(
            settings.limits, self._log, order.most_processes, self._folder_of, order.trace
        )

    def try_players(self) -> None:
        """Raise now if a player cannot be had. A league sees to its own entries."""
        entries = self.plan.league.folders if self.plan.league else ()
        for index, player in reversed(list(enumerate(self.plan.players))):
            if player.name not in entries:
                self.try_player(index)

    def try_player(self, index: int) -> None:
        """A process started here is kept for its games."""
        *_, setup = next(self.plan.deal(index if index < self.plan.candidates else 0, 0))
        self.pool.try_player(setup, self.plan.members(self.plan.players[index])[0])

    def play(self, table: int, rounds: list[int], on_fault: FaultReporter | None) -> BatchResult:
        started = perf_counter()
        plan = self.plan
        notes: dict[tuple[str, FaultKind], FaultNote] = {}
        timings: defaultdict[str, Timing] = defaultdict(Timing)
        files: dict[GameId, GameFiles] = {}
        has_commands = any(plan.players[index].kind == "command" for index in plan.tables[table])

        # It is not given the loop, since that cycle would keep each game alive after its end.
        def note_fault(
            game: GameId, setup: Setup, moves: list[str], seat: int, fault: Fault
        ) -> None:
            name = self._owners[setup.players[seat].name]
            where = game.deal, game.rotation, len(moves) + 1, seat
            note = FaultNote(*where, name, fault.kind, plain_text(fault), game.table_key)
            notes.setdefault((name, fault.kind), note)
            if on_fault:
                on_fault(note)

        def play_game(round_: int, game: GameId, loop: GameLoop) -> None:
            if self._stopped.is_set():
                raise GamehostError("The run was stopped.")
            setup = loop.setup
            players = [self.player(setup, spec) for spec in setup.players]
            if has_commands or round_ % _TIME_EVERY == 0:
                own = [timings[self._owners[name]] for name in setup.names]
                players = list(map(Stopwatch, players, own))
            loop.listen(OnFault(partial(note_fault, game, setup, loop.moves)))
            record = _record_of(loop) if self._order.keep else None
            loop.seat(players).advance()
            if record:
                files[game] = GameFiles(record.getvalue(), self.pool.take_traces(setup))

        keep, event = self.keep_failure, self._round_event
        deals = [play_deal(plan, table, n, partial(play_game, n), keep, event) for n in rounds]
        tally = Tally(len(plan.tables[table]))
        tally.add(deals)
        if not (self._order.keep or plan.stop_early or plan.shares_deals):
            deals = []
        key = plan.league.table_keys[table] if plan.league else ""
        batch = DealBatch(table, rounds, deals, [*notes.values()], dict(timings), table_key=key)
        return BatchResult(batch, tally, perf_counter() - started, files, self.take_logs())

    def take_logs(self) -> Logs:
        with self._logs_lock:
            logs = {name: bytes(log) for name, log in self._logs.items()}
            self._logs.clear()
        return logs

    def player(self, setup: Setup, spec: PlayerSpec) -> Player:
        """A command that cannot be started loses its games, and the run goes on."""
        try:
            player = self.pool.player(setup, spec)
        except UsageError as error:
            if spec.kind != "command":
                raise
            return _MissingProgram(str(error))
        assert player
        return player

    def keep_failure(self, setup: Setup, moves: list[str], error: PluginError) -> str:
        folder = self._order.failures_folder
        return keep_failure(setup, moves, error, Path(folder) if folder else None)

    def _folder_of(self, spec: PlayerSpec) -> str | None:
        return self._settings.folder_of(self._owners[spec.name])

    @cached_property
    def _round_event(self) -> str | None:
        *_, setup = next(self.plan.deal(0, 0))
        return event_of_a_round(setup, self.keep_failure) if self._order.count_rounds else None

    def _log(self, member: str, stderr: bytes) -> None:
        name = self._owners[member]
        with self._logs_lock:
            # What passes the cap by a little shows the reader of the logs that it was reached.
            if self._order.keep and self._logged[name] <= MAX_LOG_BYTES:
                self._logged[name] += len(stderr)
                self._logs[name] += stderr


class _MissingProgram(Player):
    """Takes the seat of a command that cannot be started, and crashes at its first turn."""

    def __init__(self, cause: str) -> None:
        self._cause = cause

    def start(self, context: SeatContext) -> None:
        pass

    def choose(self, turn: Turn) -> NoReturn:
        raise Fault("crash", self._cause)


def _record_of(loop: GameLoop) -> BytesIO:
    recorder = Recorder(record := BytesIO(), _lose_record)
    recorder.header(loop.setup)
    loop.listen(recorder)
    return record


def _lose_record(cause: str) -> NoReturn:
    raise RecordError(cause)
