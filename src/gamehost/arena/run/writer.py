"""Adding a run's results to its --out folder.

A batch counts once its line is in the journal, which is written after its records. Records appear
whole, by renaming.
"""

import re
from collections.abc import Callable, Collection
from functools import cached_property
from pathlib import Path
from typing import IO

from gamehost.arena.plan import GameId, Plan
from gamehost.arena.run.batch import BatchResult, Logs
from gamehost.arena.stored_paths import file_name
from gamehost.bots.trace import trace_path
from gamehost.core.errors import GamehostError
from gamehost.core.files import replace_file
from gamehost.core.jsonline import json_line
from gamehost.core.limits import MAX_LOG_BYTES

MAX_KEPT_TRACE_BYTES = 256 << 20

_LOGS = "stderr"
_CUT = b"\n[gamehost keeps no more of this bot's stderr]\n"


class RunWriter:
    """`OutFolder.begin` gives one."""

    def __init__(
        self, plan: Plan, path: Path, journal: IO[bytes], record_path: Callable[[GameId], Path]
    ) -> None:
        self.has_dropped_traces = False
        self._plan = plan
        self._path = path
        self._journal = journal
        self._record_path = record_path

    def store(self, result: BatchResult, first_faults: Collection[GameId]) -> None:
        """The games of `first_faults` have their traces kept even when there is no more room."""
        batch = result.batch
        try:
            for round_ in batch.rounds:
                for game in self._plan.game_ids(batch.table, round_):
                    files = result.files[game]
                    replace_file(self._record_path(game), files.record)
                    self._store_traces(game, files.traces, game in first_faults)
            self.store_logs(result.logs)
            self._journal.write(json_line(batch))
            self._journal.flush()
        except OSError as error:
            raise GamehostError(f"Cannot write to {self._path}: {error.strerror}.") from None

    def store_logs(self, logs: Logs) -> None:
        for index, player in enumerate(self._plan.players if logs else ()):
            if log := logs.get(player.name):
                (self._path / _LOGS).mkdir(exist_ok=True)
                with log_path(self._path, self._plan, index).open("ab") as file:
                    room = MAX_LOG_BYTES - file.tell()
                    if len(log) <= room - len(_CUT):
                        file.write(log)
                    elif room >= len(_CUT):
                        file.write(log[: room - len(_CUT)] + _CUT)

    def _store_traces(self, game: GameId, traces: dict[int, bytes], always: bool) -> None:
        for seat, trace in traces.items():
            if always or self._trace_bytes + len(trace) <= MAX_KEPT_TRACE_BYTES:
                self._trace_bytes += len(trace)
                path = trace_path(self._record_path(game), seat)
                path.parent.mkdir(exist_ok=True)
                replace_file(path, trace)
            else:
                self.has_dropped_traces = True

    @cached_property
    def _trace_bytes(self) -> int:
        return sum(path.stat().st_size for path in self._path.glob("traces/*"))


def log_path(folder: Path, plan: Plan, player: int) -> Path:
    name, league = plan.players[player].name, plan.league
    if league and name in league.versions:
        return folder / _LOGS / f"{file_name(name)}-v{league.versions[name]}.log"
    safe_name = "-".join(re.findall("[A-Za-z0-9]+", name))[-40:]
    return folder / _LOGS / f"{player + 1}-{safe_name}.log"
