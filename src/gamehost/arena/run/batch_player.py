"""The work that a worker does, whether it is this process, another, or on a cluster."""

from collections import defaultdict
from collections.abc import Callable
from io import BytesIO
from threading import Lock
from time import perf_counter
from typing import NoReturn

import msgspec

from gamehost.arena.deals import play_deal
from gamehost.arena.run.batch import Batch, BatchResult, FaultNote, RunSettings, Timing, WorkOrder
from gamehost.arena.run.stopwatch import Stopwatch
from gamehost.arena.stats.tally import Tally
from gamehost.bots.pool import BotPool
from gamehost.core.errors import GamehostError, RecordError
from gamehost.core.game_loop import GameLoop, OnFault
from gamehost.core.limits import MAX_BOT_PROCESSES, MAX_LOG_BYTES
from gamehost.core.outcome import FaultKind
from gamehost.core.players import Fault
from gamehost.core.setup import Setup
from gamehost.core.version import VERSION
from gamehost.records.recorder import Recorder

Logs = dict[str, bytes]
FaultReporter = Callable[[FaultNote], None]

_TIME_EVERY = 16  # deals among built-in bots, whose moves can be nearly as quick as timing them


class BatchPlayer:
    """Plays batches for one run, one at a time, and keeps its bots' processes between them."""

    def __init__(self, order: WorkOrder) -> None:
        if order.version != VERSION:
            raise GamehostError(f"A worker has gamehost {VERSION}, not {order.version}.")
        settings = msgspec.json.decode(order.settings, type=RunSettings)
        self.busy = True
        self.dismissed = False
        self._plan = plan = settings.plan()
        self._keep = order.keep
        self._logs: defaultdict[str, bytearray] = defaultdict(bytearray)
        self._logs_lock = Lock()
        self._logged: defaultdict[str, int] = defaultdict(int)
        one_table = len(plan.tables[0]) * plan.seats
        self.pool = BotPool(settings.terms, self._log, max(MAX_BOT_PROCESSES, one_table))

    def try_players(self) -> None:
        """Raise now if any player cannot be had. A process started here is kept for its games."""
        _, setup = next(self._plan.deal(0, 0))
        for spec in reversed(self._plan.players):
            self.pool.player(setup, spec)

    def play(self, table: int, rounds: list[int], on_fault: FaultReporter | None) -> BatchResult:
        started = perf_counter()
        self._on_fault = on_fault
        plan = self._plan
        self._notes: dict[tuple[str, FaultKind], FaultNote] = {}
        self._timings: defaultdict[str, Timing] = defaultdict(Timing)
        has_commands = any(plan.players[index].kind == "command" for index in plan.tables[table])
        deals, records = [], []
        for round_ in rounds:
            self._deal = plan.deal_number(table, round_)
            self._timed = has_commands or round_ % _TIME_EVERY == 0
            self._files: list[BytesIO] = []
            deals.append(play_deal(plan, table, round_, self._start_game))
            if self._keep:
                records.append([file.getvalue() for file in self._files])
        tally = Tally(len(plan.tables[table]))
        tally.add(deals)
        notes = list(self._notes.values())
        batch = Batch(table, rounds, deals if self._keep else [], notes, dict(self._timings))
        return BatchResult(batch, tally, perf_counter() - started, records, self.take_logs())

    def take_logs(self) -> Logs:
        with self._logs_lock:
            logs = {name: bytes(log) for name, log in self._logs.items()}
            self._logs.clear()
        return logs

    def _start_game(self, setup: Setup) -> GameLoop:
        if self.dismissed:
            raise GamehostError("The run was stopped.")
        players = self.pool.players(setup)
        if self._timed:
            players = [
                player and Stopwatch(player, self._timings[spec.name])
                for player, spec in zip(players, setup.players, strict=True)
            ]
        self._loop = GameLoop(setup, OnFault(self._note_fault))
        if self._keep:
            self._files.append(BytesIO())
            recorder = Recorder(self._files[-1], _lose_record)
            recorder.header(setup)
            self._loop.listen(recorder)
        return self._loop.seat(players)

    def _note_fault(self, seat: int, fault: Fault) -> None:
        setup, move = self._loop.setup, self._loop.move_count + 1
        name = setup.players[seat].name
        message = str(fault).encode(errors="replace").decode()
        note = FaultNote(self._deal + 1, setup.rotation + 1, move, seat, name, fault.kind, message)
        self._notes.setdefault((name, fault.kind), note)
        if self._on_fault:
            self._on_fault(note)

    def _log(self, name: str, stderr: bytes) -> None:
        with self._logs_lock:
            # What passes the cap by a little shows the reader of the logs that it was reached.
            if self._keep and self._logged[name] <= MAX_LOG_BYTES:
                self._logged[name] += len(stderr)
                self._logs[name] += stderr


def _lose_record(cause: str) -> NoReturn:
    raise RecordError(cause)
