"""Running a match or tournament: handing out batches, and gathering what comes back."""

import os
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack, suppress
from itertools import islice
from time import perf_counter
from typing import Any

import msgspec

from gamehost.arena.plan import Plan
from gamehost.arena.run import tasks
from gamehost.arena.run.batch import BatchResult, FaultNote, RunSettings, WorkOrder
from gamehost.arena.run.batch_player import FaultReporter
from gamehost.arena.run.interrupts import Interrupts
from gamehost.arena.run.out_folder import OutFolder
from gamehost.arena.run.progress import RunProgress
from gamehost.arena.run.workers import Workers
from gamehost.bots.limits import BotLimits
from gamehost.core.version import VERSION

_LOOK_UP_SECONDS = 0.5  # on Windows, Ctrl-C does not break a wait


class Run:
    """Plays a plan on some workers. `progress` holds whole deals only, however the run ends."""

    def __init__(self, plan: Plan, terms: BotLimits, folder: OutFolder | None) -> None:
        self.progress = RunProgress(plan)
        self.interrupts = Interrupts()
        self._settings = RunSettings.of(plan, terms)
        self._folder = folder
        self._told: set[tuple[str, str]] = set()
        if folder:
            folder.check(self._settings)

    def play(
        self,
        start_workers: Callable[[WorkOrder], Workers],
        on_progress: Callable[[int], None],
        on_fault: FaultReporter,
    ) -> None:
        """Return when all is played, or on a signal.

        `on_progress` gets the games played, and `on_fault` each player's first fault of each kind.
        """
        self._on_fault = on_fault
        started = perf_counter()
        settings = msgspec.json.encode(self._settings)
        order = WorkOrder(os.urandom(16).hex(), VERSION, settings, keep=self._folder is not None)
        with self.interrupts, suppress(KeyboardInterrupt), ExitStack() as stack:
            with self.interrupts.allowed():
                self._workers = workers = stack.enter_context(start_workers(order))
                trial = workers.submit(tasks.try_players, order)
                workers.result(self._first_done({trial}).pop())
            self._restore()
            self._origin = started - self.progress.seconds
            on_progress(self.progress.games)
            self._play_remaining(on_progress)
            with self.interrupts.allowed():
                last_words = workers.finish()
            for logs in last_words:
                if self._folder:
                    self._folder.store_logs(logs)

    def _restore(self) -> None:
        if self._folder:
            self._folder.begin(self.progress.plan, self._settings)
            for batch in self._folder.batches():
                self.progress.restore(batch)
                self.interrupts.check()

    def _play_remaining(self, on_progress: Callable[[int], None]) -> None:
        workers = self._workers
        remaining = self.progress.remaining()
        # From another process, news of a fault can come only with its batch.
        tell = self._tell if type(workers) is Workers else None
        under_way: set[Future[BatchResult]] = set()
        while True:
            with self.interrupts.allowed():
                room = max(workers.capacity() - len(under_way), 0)
                for table, rounds in islice(remaining, room):
                    under_way.add(workers.submit(tasks.play, workers.order, table, rounds, tell))
                if not under_way:
                    return
                done = self._first_done(under_way)
            under_way -= done
            for future in done:
                self._count(workers.result(future))
            on_progress(self.progress.games)

    def _first_done(self, futures: set[Future[Any]]) -> set[Future[Any]]:
        while not (done := wait(futures, _LOOK_UP_SECONDS, FIRST_COMPLETED).done):
            self._workers.capacity()
        return done

    def _count(self, result: BatchResult) -> None:
        result.batch.elapsed = perf_counter() - self._origin
        if self._folder:
            self._folder.store(result)
        self.progress.set_pace(result.batch, result.seconds)
        self.progress.add(result.batch, result.tally)
        for note in result.batch.notes:
            self._tell(note)

    def _tell(self, note: FaultNote) -> None:
        if (note.player, note.kind) not in self._told:
            self._told.add((note.player, note.kind))
            self._on_fault(note)
