"""An --out folder: a run's settings, results, records and logs, safe against a kill at any moment.

docs/matches.md describes the files for users.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import sleep
from typing import IO

import msgspec
from msgspec.structs import replace

from gamehost.arena.plan import GameId, Plan
from gamehost.arena.run.batch import DealBatch
from gamehost.arena.run.journal import read_journal
from gamehost.arena.run.settings import RunSettings, first_difference
from gamehost.arena.run.writer import RunWriter
from gamehost.arena.stored_paths import file_name
from gamehost.core.errors import UsageError
from gamehost.core.files import lock, replace_file
from gamehost.core.jsonline import UNREADABLE, cause_of, json_line
from gamehost.core.text import as_utf8

FOLDER_FORMAT = 3

_SETTINGS, _JOURNAL, _RECORDS = "settings.json", "journal.ndjson", "records"
_LOOK_SECONDS = 0.2  # `is_in_use` holds the lock for far less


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
        self._journal: IO[bytes] | None = None
        self.settings = self._read_settings()

    @property
    def is_unused(self) -> bool:
        """Whether it holds no run, or only a league that nobody has qualified for."""
        return not (self.settings and self.settings.games)

    def check(self, settings: RunSettings) -> None:
        """Refuse to go on with a run that was begun otherwise."""
        before = None if self.is_unused else self.settings
        if before and (difference := first_difference(before, settings)):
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

    def begin(self, plan: Plan, settings: RunSettings) -> RunWriter:
        """Claim the folder and store the settings. The results go to the writer."""
        self.claim(settings)
        assert self._journal
        with self._opening():
            if settings != self.settings:  # on Windows, a file that is open cannot be replaced
                command = "tournament" if plan.is_tournament else "match"
                stored = json_line(_Stored(_format_for(plan), command, settings))
                replace_file(self.path / _SETTINGS, msgspec.json.format(stored, indent=1) + b"\n")
            (self.path / _RECORDS).mkdir(exist_ok=True)
        self.settings = settings
        return RunWriter(plan, self.path, self._journal, self.record_path)

    def batches(self, plan: Plan) -> Iterator[DealBatch]:
        """What has been played already. If claimed, a last line cut short is removed."""
        if (self.path / _JOURNAL).exists():
            yield from read_journal(self.path / _JOURNAL, plan, self._journal)

    def record_path(self, game: GameId) -> Path:
        table = f"{game.table_key}-" if game.table_key else ""
        return self.path / _RECORDS / f"{table}{game.deal:06}-{game.rotation}.jsonl"

    def qualifying_paths(self, name: str) -> tuple[Path, Path]:
        """Of an entrant who did not qualify: what it or its build wrote, and its trace."""
        stem = self.path / "qualifying" / file_name(name)
        return Path(f"{stem}.log"), Path(f"{stem}.ndjson")

    def close(self) -> None:
        if self._journal:
            self._journal.close()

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


def _format_for(plan: Plan) -> int:
    """The lowest that can hold the run, so that earlier releases open what they can."""
    if plan.candidates or plan.luck_adjusted or plan.low_wins:
        return 3
    return 2 if plan.teams or plan.stop_early or plan.league or plan.shares_deals else 1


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
    own = tuple((n, *players[settings.candidates :]) for n in players[: settings.candidates])
    if settings.candidates and not (tables == own and settings.candidates in players):
        return False
    sizes = {len(table) for table in tables}
    fits = settings.seats == 1 or sizes in ({settings.seats}, {len(settings.teams)})
    return fits and min(sizes, default=0) > 0 and all(p in players for t in tables for p in t)
