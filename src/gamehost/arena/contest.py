"""A match or tournament from start to end: playing it, keeping it and printing its result."""

import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import partial
from typing import TextIO

from gamehost.arena.plan import Plan
from gamehost.arena.report.fields import OutputFormat, as_csv, build_report
from gamehost.arena.report.sentences import fault_words
from gamehost.arena.run.batch import WorkOrder
from gamehost.arena.run.out_folder import OutFolder
from gamehost.arena.run.progress import RunProgress
from gamehost.arena.run.runner import Run
from gamehost.arena.run.workers import ProcessWorkers, Workers
from gamehost.bots.limits import BotLimits
from gamehost.core.jsonline import json_line
from gamehost.core.seeds import settle_seed


@dataclass
class Contest:
    """How a plan is to be played, and where its result and warnings go."""

    limits: BotLimits
    jobs: int
    scheduler: str | None
    folder: OutFolder | None
    output: OutputFormat
    stdout: TextIO
    warn: Callable[[str], None]

    def seed(self, given: str | None) -> str:
        """With none given, a run that goes on has its stored seed."""
        return settle_seed(self.folder.seed if self.folder and given is None else given)

    def play(self, plan: Plan, tournament: bool) -> int:
        """Returns the exit status."""
        folder = self.folder
        run = Run(plan, self.limits, folder)
        bar: AbstractContextManager[Callable[[int], None]] = nullcontext(lambda played: None)
        if sys.stderr.isatty():
            from gamehost.arena.report.text import progress_bar

            bar = progress_bar(plan.total_games)
        with folder or nullcontext(), bar as show_progress:
            workers = partial(self._workers, tasks=plan.rounds * len(plan.tables))
            run.play(workers, show_progress, lambda n: self.warn(fault_words(n, plan, folder)))
        self._print(run.progress, tournament)
        if run.progress.games < plan.total_games:
            self.warn("Stopped. The same command goes on from here." if folder else "Stopped.")
        return 128 + run.interrupts.number if run.interrupts.number else 0

    def _print(self, progress: RunProgress, tournament: bool) -> None:
        report, stdout = build_report(progress, tournament), self.stdout
        if self.output == "text":
            from gamehost.arena.report.text import show_report  # rich is slow to load

            show_report(report, progress, self.folder, stdout)
        elif self.output == "json":
            stdout.write(json_line(report).decode())
        elif stdout.isatty():
            stdout.write(as_csv(report))
        else:  # a file is UTF-8 whatever the locale, so that no name is lost
            stdout.buffer.write(as_csv(report).encode())
            stdout.flush()

    def _workers(self, order: WorkOrder, tasks: int) -> Workers:
        if self.scheduler is not None:
            from gamehost.arena.run.cluster import ClusterWorkers

            return ClusterWorkers(order, self.scheduler, self.warn)
        return ProcessWorkers(order, min(self.jobs, tasks)) if self.jobs > 1 else Workers(order)
