"""The work that a worker does, whether it is this process, another, or on a cluster."""

from collections import defaultdict
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from threading import Lock
from time import perf_counter
from typing import NoReturn

import msgspec

from gamehost.arena.deals import GameResult, whereabouts
from gamehost.arena.plan import GameId, Seating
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
from gamehost.core.game_loop import GameLoop, MoveLog, OnFault
from gamehost.core.limits import MAX_LOG_BYTES
from gamehost.core.outcome import FaultKind
from gamehost.core.players import Fault, Player
from gamehost.core.setup import PlayerSpec, Setup
from gamehost.core.turns import SeatContext, Turn
from gamehost.core.version import VERSION
from gamehost.records.failures import keep_failure
from gamehost.records.recorder import Recorder

FaultReporter = Callable[[FaultNote], None]

_TIME_EVERY = 16  # deals among built-in bots, whose moves can be nearly as quick as timing them


class BatchPlayer:
    """Plays batches for one run, one at a time, and keeps its bots' processes between them."""

    def __init__(self, order: WorkOrder) -> None:
        if order.version != VERSION:
            raise GamehostError(f"A worker has gamehost {VERSION}, not {order.version}.")
        self._order = order
        self._settings = settings = msgspec.json.decode(order.settings, type=RunSettings)
        self.busy = True
        self.dismissed = False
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
        _, setup = next(self.plan.deal(0, 0))
        self.pool.try_player(setup, self.plan.members(self.plan.players[index])[0])

    def play(self, table: int, rounds: list[int], on_fault: FaultReporter | None) -> BatchResult:
        started = perf_counter()
        plan = self.plan
        self._on_fault = on_fault
        self._notes: dict[tuple[str, FaultKind], FaultNote] = {}
        self._timings: defaultdict[str, Timing] = defaultdict(Timing)
        self._files: dict[GameId, GameFiles] = {}
        has_commands = any(plan.players[index].kind == "command" for index in plan.tables[table])
        deals = []
        for round_ in rounds:
            self._timed = has_commands or round_ % _TIME_EVERY == 0
            games = zip(plan.game_ids(table, round_), plan.deal(table, round_), strict=True)
            deals.append([self._play_game(game, *seated) for game, seated in games])
        tally = Tally(len(plan.tables[table]))
        tally.add(deals)
        if not (self._order.keep or plan.stop_early or plan.shares_deals):
            deals = []
        batch = DealBatch(table, rounds, deals, list(self._notes.values()), dict(self._timings))
        batch.table_key = plan.league.table_keys[table] if plan.league else ""
        return BatchResult(batch, tally, perf_counter() - started, self._files, self.take_logs())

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

    def failure(self, setup: Setup, history: MoveLog, error: PluginError) -> PluginError:
        """Keep the record of a game whose own code failed, and say how to repeat it."""
        folder = self._order.failures_folder
        advice = keep_failure(
            setup, history.moves.since(0), error, Path(folder) if folder else None
        )
        return PluginError(f"{error}\n{whereabouts(setup)}\n{advice}")

    def _play_game(self, game: GameId, seating: Seating, setup: Setup) -> GameResult:
        if self.dismissed:
            raise GamehostError("The run was stopped.")
        players = [self.player(setup, spec) for spec in setup.players]
        if self._timed:
            players = [
                Stopwatch(player, self._timings[self._owners[spec.name]])
                for player, spec in zip(players, setup.players, strict=True)
            ]
        history = MoveLog()
        listeners = [history, OnFault(lambda *fault: self._note_fault(game, loop, *fault))]
        if self._order.keep:
            record = BytesIO()
            listeners.append(recorder := Recorder(record, _lose_record))
            recorder.header(setup)
        try:
            loop = GameLoop(setup, *listeners)
            loop.seat(players).advance()
        except PluginError as error:
            raise self.failure(setup, history, error) from error.__cause__
        if self._order.keep:
            self._files[game] = GameFiles(record.getvalue(), self.pool.take_traces(setup))
        assert loop.outcome
        return GameResult(seating, loop.outcome, loop.move_count)

    def _note_fault(self, game: GameId, loop: GameLoop, seat: int, fault: Fault) -> None:
        name = self._owners[loop.setup.players[seat].name]
        message = str(fault).encode(errors="replace").decode()
        where = game.deal, game.rotation, loop.move_count + 1, seat
        note = FaultNote(*where, name, fault.kind, message, game.table_key)
        self._notes.setdefault((name, fault.kind), note)
        if self._on_fault:
            self._on_fault(note)

    def _folder_of(self, spec: PlayerSpec) -> str | None:
        return self._settings.folder_of(self._owners[spec.name])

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


def _lose_record(cause: str) -> NoReturn:
    raise RecordError(cause)
