"""Writing a record as its game is played."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import IO

from gamehost.core.errors import UsageError
from gamehost.core.files import write_all
from gamehost.core.game_loop import Listener
from gamehost.core.jsonline import json_line
from gamehost.core.limits import MAX_RECORD_BYTES
from gamehost.core.options import option_values
from gamehost.core.outcome import Outcome
from gamehost.core.players import Fault
from gamehost.core.setup import Setup
from gamehost.core.text import printable
from gamehost.core.version import RECORD_FORMAT
from gamehost.records.format import FaultLine, Header, MoveLine, ResultLine


class Recorder(Listener):
    """Appends each line with one unbuffered write, so that a killed process loses none.

    If a write fails, `on_failure` is told why, once, and the record stops there.
    """

    def __init__(self, file: IO[bytes], on_failure: Callable[[str], None]) -> None:
        self._file = file
        self._on_failure = on_failure
        self._size = file.tell()
        self._stopped = False

    def header(self, setup: Setup) -> None:
        self._write(
            Header(
                format=RECORD_FORMAT,
                game=setup.name,
                rules_version=setup.game.rules_version,
                players=list(setup.names),
                options=option_values(setup.options),
                seed=setup.seed,
                rig=list(setup.rig),
                seats=list(setup.players),
            )
        )

    def moved(self, seat: int, move: str, say: str | None) -> None:
        self._write(MoveLine(seat, move, say))

    def faulted(self, seat: int, fault: Fault) -> None:
        self._write(FaultLine(seat, fault.kind, printable(str(fault), keep="\n")))

    def finished(self, outcome: Outcome) -> None:
        self._write(ResultLine(outcome.scores, outcome.ranks, outcome.reason, outcome.faults))

    def _write(self, line: object) -> None:
        if self._stopped:
            return
        data = json_line(line)
        self._size += len(data)
        try:
            if self._size > MAX_RECORD_BYTES:
                raise OSError(0, f"a record is at most {MAX_RECORD_BYTES >> 20} MiB")
            write_all(self._file, data)
        except OSError as error:
            self._stopped = True
            self._on_failure(f"The record stops here: {error.strerror}.")


class RecordTarget:
    """Where `--record PATH` puts games: a file, or a folder if there are several."""

    def __init__(self, path: Path, several: bool) -> None:
        self._path = path
        self._created = 0
        try:
            self._is_folder = several or path.is_dir()
            if path.exists() and not path.is_dir():
                raise UsageError(f"{path} exists already, and a record never overwrites a file.")
            (path if self._is_folder else path.parent).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise self._unwritable(error) from None

    def create(self, game: str) -> IO[bytes]:
        """A new, empty, unbuffered file. A second game for one file goes beside it."""
        path = self._path
        for number in count(self._created + 1):
            if self._is_folder:
                candidate = path / f"{game}-{number:04}.jsonl"
            else:
                candidate = path.with_stem(f"{path.stem}-{number}") if number > 1 else path
            try:
                file = candidate.open("xb", buffering=0)
            except FileExistsError:
                continue
            except OSError as error:
                raise self._unwritable(error) from None
            self._created = number
            break
        return file

    def _unwritable(self, error: OSError) -> UsageError:
        return UsageError(f"Cannot record to {self._path}: {error.strerror}.")
