"""Running a match or tournament: handing out batches, and gathering what comes back."""

from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack, suppress
from itertools import islice
from time import perf_counter
from typing import Any

from msgspec.structs import replace

from gamehost.arena.plan import Plan
from gamehost.arena.run import tasks
from gamehost.arena.run.batch import BatchResult, FaultNote
from gamehost.arena.run.batch_player import FaultReporter
from gamehost.arena.run.capacity import is_crowded, table_order
from gamehost.arena.run.interrupts import Interrupts
from gamehost.arena.run.out_folder import OutFolder
from gamehost.arena.run.progress import RunProgress
from gamehost.arena.run.settings import RunSettings
from gamehost.arena.run.workers import Workers
from gamehost.arena.run.writer import RunWriter
from gamehost.core.errors import UsageError

_LOOK_UP_SECONDS = 0.5  # on Windows, Ctrl-C does not break a wait


class Run:
    """Plays a plan on some workers. `progress` holds whole deals only, however the run ends."""

    def __init__(self, plan: Plan, settings: RunSettings, folder: OutFolder | None) -> None:
        self.progress = RunProgress(plan)
        self.interrupts = Interrupts()
        self.writer: RunWriter | None = None
        self._settings = settings
        self._folder = folder
        self._told: set[tuple[str, str]] = set()
        if folder:
            folder.check(settings)

    def play(
        self,
        start_workers: Callable[[], Workers],
        on_progress: Callable[[int], None],
        on_fault: FaultReporter,
    ) -> None:
        """Return when all is played, or on a signal.

        `on_progress` gets the games played, and `on_fault` each player's first fault of each kind.
        """
        self._on_fault = on_fault
        started = perf_counter()
        with self.interrupts, suppress(KeyboardInterrupt), ExitStack() as stack:
            with self.interrupts.allowed():
                self._workers = workers = stack.enter_context(start_workers())
                self._ask(tasks.try_players)
            if self._folder:
                self._restore(self._folder)
            self._origin = started - self.progress.seconds
            on_progress(self.progress.games)
            self._play_remaining(on_progress)
            with self.interrupts.allowed():
                last_words = workers.finish()
            for logs in last_words:
                if self.writer:
                    self.writer.store_logs(logs)

    def _restore(self, folder: OutFolder) -> None:
        plan = self.progress.plan
        folder.claim(self._settings)
        for batch in folder.batches(plan):
            self.progress.restore(batch, to_go_on=True)
            self.interrupts.check()
        moved = folder.settings and folder.settings.working_folder != self._settings.working_folder
        if moved and not self.progress.is_finished:
            with self.interrupts.allowed():
                self._refuse_if_bots_are_lost()
        self.writer = folder.begin(plan, self._settings)

    def _refuse_if_bots_are_lost(self) -> None:
        """A command that used to move may not find its files from another working folder."""
        progress, plan = self.progress, self.progress.plan
        entries = plan.league.folders if plan.league else ()
        for index, player in enumerate(plan.players):
            has_moved = progress.timings[player.name].moves
            never_worked = not has_moved and (player.name, "crash") in progress.first_faults
            if player.kind != "command" or player.name in entries or never_worked:
                continue
            fault = self._ask(tasks.try_out, index, 1)
            if fault and fault.kind == "crash":
                raise UsageError(
                    f"{player.name} crashes when it is started here. "
                    f"Go on from the folder where the run began.\n{fault.message}"
                )

    def _play_remaining(self, on_progress: Callable[[int], None]) -> None:
        workers, progress = self._workers, self.progress
        plan, order = progress.plan, workers.order
        cap = order.most_processes
        remaining = progress.remaining(table_order(plan, cap), is_crowded(plan, cap))
        # News of a fault waits for its batch if that comes from another process, or brings a trace.
        tell = self._tell if type(workers) is Workers and not order.trace else None
        under_way: list[Future[BatchResult]] = []
        while True:
            with self.interrupts.allowed():
                room = max(workers.capacity() - len(under_way), 0)
                for table, rounds in islice(remaining, room):
                    under_way.append(workers.submit(tasks.play, table, rounds, tell))
                if not under_way:
                    return
                # Taken in order, the deals settle a match at the same point however it is played.
                done = self._first_done(under_way[:1] if progress.rule else under_way)
            for future in done:
                under_way.remove(future)
                if not progress.is_settled:
                    self._count(workers.result(future))
            on_progress(progress.games)

    def _ask(self, task: Callable[..., Any], *arguments: object) -> Any:
        future = self._workers.submit(task, *arguments)
        return self._workers.result(self._first_done([future]).pop())

    def _first_done(self, futures: list[Future[Any]]) -> set[Future[Any]]:
        while not (done := wait(futures, _LOOK_UP_SECONDS, FIRST_COMPLETED).done):
            self._workers.capacity()
        return done

    def _count(self, result: BatchResult) -> None:
        progress = self.progress
        progress.set_pace(result.batch, result.seconds)
        batch = replace(result.batch, elapsed=perf_counter() - self._origin)
        batch = progress.add(batch, result.tally)
        if self.writer:
            first_faults = {note.game for note in progress.first_faults.values()}
            self.writer.store(replace(result, batch=batch), first_faults)
        for note in batch.notes:
            self._tell(note)

    def _tell(self, note: FaultNote) -> None:
        if (note.player, note.kind) not in self._told:
            self._told.add((note.player, note.kind))
            self._on_fault(note)
