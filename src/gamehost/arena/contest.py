"""A match or tournament from start to end: playing it, keeping it and printing its result."""

import os
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Self, TextIO

import msgspec

from gamehost.arena.league.workshop import Workshop
from gamehost.arena.plan import Plan, RankBy
from gamehost.arena.report.output import OutputFormat, print_report
from gamehost.arena.report.sentences import cap_too_low, fault_words, seating_words
from gamehost.arena.run.batch import FaultNote, WorkOrder
from gamehost.arena.run.capacity import process_cap
from gamehost.arena.run.out_folder import OutFolder
from gamehost.arena.run.runner import Run
from gamehost.arena.run.settings import RunSettings
from gamehost.arena.run.workers import ProcessWorkers, Workers
from gamehost.arena.run.writer import MAX_KEPT_TRACE_BYTES
from gamehost.arena.stored_paths import path_as_text, path_from_text
from gamehost.bots.limits import BotLimits
from gamehost.core.errors import UsageError
from gamehost.core.seeds import settle_seed
from gamehost.core.version import VERSION


@dataclass
class Contest:
    """How a plan is to be played, and where its result and warnings go. A context manager."""

    limits: BotLimits
    jobs: int
    scheduler: str | None
    out: Path | None
    trace: bool
    output: OutputFormat
    stdout: TextIO
    warn: Callable[[str], None]

    def __post_init__(self) -> None:
        if self.trace and not self.out:
            raise UsageError("--trace needs --out, which is where the traces are kept.")
        self.folder = OutFolder(self.out) if self.out else None
        self.workshop = Workshop(self.out, self.limits, self.warn)

    @property
    def stored(self) -> RunSettings | None:
        """The settings of the run that the --out folder holds, if any."""
        return self.folder.settings if self.folder else None

    def seed(self, given: str | None) -> str:
        """With none given, a run that goes on has its stored seed."""
        return settle_seed(self.stored.seed if self.stored and given is None else given)

    def rank_by(self, given: RankBy | None) -> RankBy | None:
        """With none given, a run that goes on is ranked as before."""
        return given or (self.stored.rank_by if self.stored else None)

    @property
    def reports_beside_warnings(self) -> bool:
        """Whether one terminal shows both, so that what the report gives in full needs no more."""
        return self.output == "text" and self.stdout.isatty() and sys.stderr.isatty()

    def play(self, plan: Plan, given: int) -> int:
        """Returns the exit status. The plan's first players were `given`, and the rest fill up."""
        folder = self.folder
        run = Run(plan, self.settings(plan), folder)
        for words in filter(None, [seating_words(plan, given), cap_too_low(plan)]):
            self.warn(words)
        is_repeated = self.reports_beside_warnings  # asked before the progress bar takes stderr

        def tell(note: FaultNote) -> None:
            words = fault_words(note, plan, folder)
            self.warn(words.partition("\n")[0] if is_repeated else words)

        with _progress_bar(plan.total_games) as show_progress:
            workers = partial(self.workers, plan, plan.rounds * len(plan.tables))
            run.play(workers, show_progress, tell)
        print_report(run.progress, folder, self.output, self.stdout)
        if run.writer and run.writer.has_dropped_traces:
            self.warn(
                f"The traces have reached {MAX_KEPT_TRACE_BYTES >> 20} MiB. Of later games, only "
                "those with a player's first fault of a kind have theirs."
            )
        if not run.progress.is_finished:
            self.warn("Stopped. The same command goes on from here." if folder else "Stopped.")
        return 128 + run.interrupts.number if run.interrupts.number else 0

    def settings(self, plan: Plan) -> RunSettings:
        has_commands = any(player.kind == "command" for player in plan.players)
        start_in = self._working_folder if has_commands else None
        if plan.league and self.limits.wrap and start_in and not _is_here(start_in):
            # Its files would be looked for in each entrant's own folder.
            raise UsageError(f"A league with --wrap goes on only from where it began: {start_in}")
        settings = RunSettings.of(plan, self.limits, start_in)
        return msgspec.structs.replace(settings, entry_folders=self.workshop.entry_folders)

    def workers(self, plan: Plan, tasks: int, trace: bool = False) -> Workers:
        """As many as were asked for, but no more than there are `tasks`."""
        jobs, is_local = min(self.jobs, tasks), self.scheduler is None
        settings = self.settings(plan)
        if not is_local:  # commands start in each worker's own folder
            settings = msgspec.structs.replace(settings, working_folder=None)
        order = WorkOrder(
            id=os.urandom(16).hex(),
            version=VERSION,
            settings=msgspec.json.encode(settings),
            most_processes=process_cap(plan, jobs if is_local else None),
            keep=self.folder is not None,
            trace=self.trace or trace,
            count_rounds=self.folder is not None or self.output == "text",
            failures_folder=str(self.out / "failures") if self.out and is_local else None,
        )
        if self.scheduler is not None:
            from gamehost.arena.run.cluster import ClusterWorkers

            return ClusterWorkers(order, self.scheduler, self.warn)
        return ProcessWorkers(order, jobs) if self.jobs > 1 else Workers(order)

    @cached_property
    def _working_folder(self) -> str | None:
        """Where a kept run's commands start: where they did before, if that is still there."""
        if not self.folder:
            return None
        before = self.stored.working_folder if self.stored else None
        if before and path_from_text(before).is_dir():
            if not _is_here(before):
                self.warn(f"Commands start in {before}, where this run began.")
            return before
        here = path_as_text(Path.cwd())
        return here if _is_here(here) else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.workshop.close()
        if self.folder:
            self.folder.close()


def _is_here(folder: str) -> bool:
    return path_from_text(folder) == Path.cwd()


def _progress_bar(games: int) -> AbstractContextManager[Callable[[int], None]]:
    if not sys.stderr.isatty():
        return nullcontext(lambda played: None)
    from gamehost.arena.report.text import progress_bar

    return progress_bar(games)
