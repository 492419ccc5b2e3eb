"""Keeping a game's record as it is played: in the home folder, and wherever else it is wanted."""

import os
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import IO, Self, cast

from gamehost.core.errors import GamehostError, RecordError
from gamehost.core.files import lock, write_all
from gamehost.records.format import Record
from gamehost.records.paths import file_stem, games_folder
from gamehost.records.recorder import Recorder


class RecordFiles:
    """The files that hold one game, each locked. One that fails is left, with a warning."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self.lost: list[Path] = []
        self._warn = warn
        self._files: dict[Path, IO[bytes]] = {}
        self._size = 0

    @property
    def paths(self) -> list[Path]:
        return list(self._files)

    def add(self, file: IO[bytes]) -> None:
        """Take over an open, unbuffered file, unless another process has it."""
        if not lock(file):
            file.close()
            raise in_use(file.name)
        self._files[Path(file.name)] = file

    def add_existing(self, path: Path) -> None:
        """Lock a record before it is read, so that it cannot grow in between."""
        try:
            self.add(path.open("r+b", buffering=0))
        except OSError as error:
            if path.is_file():  # reading it will say if it is missing
                self._lose(path, error)

    def add_home_copy(self, game: str, so_far: Record | None) -> None:
        """Unless one of the files is there already, or the home folder has its twin."""
        folder = games_folder()
        if any(map(is_home_copy, self._files)):
            return None
        if so_far and (twin := _home_twin(so_far)):
            with suppress(GamehostError, OSError):
                return self.add(twin.open("r+b", buffering=0))
        stem = file_stem(game)
        path = folder / f"{datetime.now():%Y%m%d-%H%M%S}-{stem}-{os.urandom(3).hex()}.jsonl"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self.add(path.open("xb", buffering=0))
        except OSError as error:
            self._lose(path, error)

    def discard_home_copy(self) -> None:
        """For a game that can never go on, which would be offered for resuming for ever."""
        for path in filter(is_home_copy, self.paths):
            with suppress(OSError):
                self._files.pop(path).close()
                path.unlink()

    def recorder(self, so_far: Record | None) -> Recorder:
        """Make each file hold just the whole lines `so_far`, as UTF-8, and append from there."""
        data = so_far.data if so_far else b""
        self._size = len(data)
        if data:
            self._each(lambda file: _rewrite(file, data))
        return Recorder(cast(IO[bytes], self), self._stop)

    def write(self, data: bytes) -> int:
        self._each(lambda file: write_all(file, data))
        return len(data)

    def tell(self) -> int:
        return self._size

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        for path, file in self._files.items():
            _close(path, file)

    def _each(self, change: Callable[[IO[bytes]], None]) -> None:
        for path, file in list(self._files.items()):
            try:
                change(file)
            except OSError as error:
                _close(path, self._files.pop(path))
                self._lose(path, error, " The record stops here.")

    def _lose(self, path: Path, error: OSError, more: str = "") -> None:
        self.lost.append(path)
        cause = f"This game cannot be saved in {path.parent}: {error.strerror}."
        self._warn(f"{cause} Play goes on.{more}")

    def _stop(self, cause: str) -> None:
        self.lost += self._files
        self._warn(cause)


def is_home_copy(path: Path) -> bool:
    return path.parent.resolve() == games_folder().resolve()


def in_use(path: object) -> RecordError:
    return RecordError(f"{path} is being played in another terminal.")


def _home_twin(record: Record) -> Path | None:
    """A saved game with the very same lines."""
    from gamehost.records.index import SavedGames, digest_of  # `serve` must start fast

    digest = digest_of(record)
    with SavedGames() as saved:
        for entry in saved.newest_first():
            if entry.digest == digest and not entry.has_result:
                return entry.file.path
    return None


def _rewrite(file: IO[bytes], data: bytes) -> None:
    """A record as gamehost wrote it only loses its cut-off end."""
    if file.readable() and file.read(len(data)) != data:
        file.seek(0)
    write_all(file, data[file.tell() :])
    file.truncate()


def _close(path: Path, file: IO[bytes]) -> None:
    """A file that did not get even a header would only show up as damaged."""
    with suppress(OSError):
        file.close()
        if "x" in file.mode and not path.read_bytes().count(b"\n"):
            path.unlink()
