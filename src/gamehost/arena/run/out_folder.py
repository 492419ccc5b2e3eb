"""An --out folder: a run's settings, results, records and logs, safe against a kill at any moment.

A batch counts once its line is in the journal, which is written after its records. Records and
settings appear whole, by renaming. docs/matches.md describes the files for users.
"""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from time import sleep
from typing import IO

import msgspec
from msgspec.structs import replace

from gamehost.arena.plan import GameId, Plan
from gamehost.arena.run.batch import BatchResult, DealBatch, Logs
from gamehost.arena.run.journal import read_journal
from gamehost.arena.run.settings import RunSettings, first_difference
from gamehost.arena.stored_paths import path_from_text
from gamehost.bots.trace import trace_path
from gamehost.core.errors import GamehostError, UsageError
from gamehost.core.files import lock, replace_file
from gamehost.core.jsonline import UNREADABLE, cause_of, json_line
from gamehost.core.limits import MAX_LOG_BYTES
from gamehost.core.text import as_utf8

FOLDER_FORMAT = 2
MAX_KEPT_TRACE_BYTES = 256 << 20

_SETTINGS, _JOURNAL, _RECORDS, _LOGS = "settings.json", "journal.ndjson", "records", "stderr"
_LOOK_SECONDS = 0.2  # `is_in_use` holds the lock for far less
_CUT = b"\n[gamehost keeps no more of this bot's stderr]\n"


class _AnyFormat(msgspec.Struct):
    folder_format: int


class _Stored(_AnyFormat):
    command: str
    settings: RunSettings


class OutFolder:
    """Where a run is kept. Nothing is written until `claim`: a refused command leaves no trace.

    `settings` are those of the run that is there already, if any.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.has_dropped_traces = False
        self._journal: IO[bytes] | None = None
        self.settings = self._read_settings()

    def check(self, settings: RunSettings) -> None:
        """Refuse to go on with a run that was begun otherwise."""
        if self.settings and (difference := first_difference(self.settings, settings)):
            raise UsageError(
                f"{self.path} holds another run: {difference}. "
                "Repeat its command, or give --out another folder."
            )

    def claim(self, settings: RunSettings) -> None:
        """Keep other runs out, until `close`."""
        if not self._journal:
            with self._opening():
                self.path.mkdir(parents=True, exist_ok=True)
                self._journal = (self.path / _JOURNAL).open("a+b")
            if not lock(self._journal):
                sleep(_LOOK_SECONDS)
                if not lock(self._journal):
                    raise UsageError(f"Another gamehost is using {self.path}.")
            self.settings = self._read_settings()  # another may have come and gone meanwhile
        self.check(settings)

    def is_in_use(self) -> bool:
        """Whether a run has claimed the folder."""
        with self._opening(), (self.path / _JOURNAL).open("rb") as journal:
            return not lock(journal)

    def begin(self, plan: Plan, settings: RunSettings) -> None:
        """After `claim`, and before anything is stored."""
        self._plan = plan
        with self._opening():
            if settings != self.settings:  # on Windows, a file that is open cannot be replaced
                needs_2 = plan.teams or plan.stop_early or plan.league or plan.shares_deals
                command = "tournament" if plan.is_tournament else "match"
                stored = json_line(_Stored(2 if needs_2 else 1, command, settings))
                replace_file(self.path / _SETTINGS, msgspec.json.format(stored, indent=1) + b"\n")
            (self.path / _RECORDS).mkdir(exist_ok=True)
        self.settings = settings

    def batches(self, plan: Plan) -> Iterator[DealBatch]:
        """What has been played already. After `claim`, a last line cut short is removed."""
        if (self.path / _JOURNAL).exists():
            yield from read_journal(self.path / _JOURNAL, plan, self._journal)

    def store(self, result: BatchResult, first_faults: Collection[GameId]) -> None:
        """The games of `first_faults` have their traces kept even when there is no more room."""
        assert self._journal
        batch = result.batch
        try:
            for round_ in batch.rounds:
                for game in self._plan.game_ids(batch.table, round_):
                    files = result.files[game]
                    replace_file(self.record_path(game), files.record)
                    self._store_traces(game, files.traces, game in first_faults)
            self.store_logs(result.logs)
            self._journal.write(json_line(batch))
            self._journal.flush()
        except OSError as error:
            raise GamehostError(f"Cannot write to {self.path}: {error.strerror}.") from None

    def store_logs(self, logs: Logs) -> None:
        for number, player in enumerate(self._plan.players if logs else (), 1):
            if log := logs.get(player.name):
                (self.path / _LOGS).mkdir(exist_ok=True)
                with (self.path / _LOGS / self._log_name(number, player.name)).open("ab") as file:
                    room = MAX_LOG_BYTES - file.tell()
                    if len(log) <= room - len(_CUT):
                        file.write(log)
                    elif room >= len(_CUT):
                        file.write(log[: room - len(_CUT)] + _CUT)

    def record_path(self, game: GameId) -> Path:
        table = f"{game.table_key}-" if game.table_key else ""
        return self.path / _RECORDS / f"{table}{game.deal:06}-{game.rotation}.jsonl"

    def close(self) -> None:
        if self._journal:
            self._journal.close()

    def _log_name(self, number: int, name: str) -> Path:
        league = self._plan.league
        if league and name in league.versions:  # its name is that of a folder
            return path_from_text(f"{name[:60]}-v{league.versions[name]}.log")
        safe_name = "-".join(re.findall("[A-Za-z0-9]+", name))[-40:]
        return Path(f"{number}-{safe_name}.log")

    def _store_traces(self, game: GameId, traces: dict[int, bytes], always: bool) -> None:
        for seat, trace in traces.items():
            if always or self._trace_bytes + len(trace) <= MAX_KEPT_TRACE_BYTES:
                self._trace_bytes += len(trace)
                path = trace_path(self.record_path(game), seat)
                path.parent.mkdir(exist_ok=True)
                replace_file(path, trace)
            else:
                self.has_dropped_traces = True

    @cached_property
    def _trace_bytes(self) -> int:
        return sum(path.stat().st_size for path in self.path.glob("traces/*"))

    def _read_settings(self) -> RunSettings | None:
        path = self.path / _SETTINGS
        try:
            text = as_utf8(path.read_bytes())
            version = msgspec.json.decode(text, type=_AnyFormat).folder_format
            if not 1 <= version <= FOLDER_FORMAT:
                raise UsageError(
                    f"{self.path} is in folder format {version}, and this gamehost reads formats "
                    f"up to {FOLDER_FORMAT}. Upgrade gamehost to open it."
                )
            return _current_settings(msgspec.json.decode(text, type=_Stored))
        except FileNotFoundError:
            journal = self.path / _JOURNAL
            if (self.path / _RECORDS).exists() or (journal.exists() and journal.stat().st_size):
                raise UsageError(
                    f"{self.path} has records or a journal but no {_SETTINGS}. "
                    "Give --out another folder."
                ) from None
            return None
        except OSError as error:
            raise UsageError(f"Cannot use --out {self.path}: {error.strerror}.") from None
        except UNREADABLE as error:
            cause = cause_of(error)
            raise UsageError(f"{path} is damaged, or is not gamehost's: {cause}.") from None

    @contextmanager
    def _opening(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise UsageError(f"Cannot use --out {self.path}: {error.strerror}.") from None


def _current_settings(stored: _Stored) -> RunSettings:
    """In format 1, all who played alone were one table."""
    settings = replace(stored.settings, is_tournament=stored.command == "tournament")
    if not _is_sound(settings):
        raise msgspec.ValidationError("its tables do not fit its players")
    if settings.seats == 1:
        alone = tuple((player,) for table in settings.tables for player in table)
        return replace(settings, tables=alone)
    return settings


def _is_sound(settings: RunSettings) -> bool:
    tables, players = settings.tables, range(len(settings.players))
    if settings.league and len(settings.league.table_keys) != len(tables):
        return False
    sizes = {len(table) for table in tables}
    fits = settings.seats == 1 or sizes in ({settings.seats}, {len(settings.teams)})
    return fits and min(sizes, default=0) > 0 and all(p in players for t in tables for p in t)
