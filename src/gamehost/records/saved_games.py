"""Keeping a game's record as it is played: in the home folder, and wherever else it is wanted."""

import os
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import IO, NamedTuple, Self, cast

from gamehost.core.errors import GamehostError, RecordError, UsageError
from gamehost.core.files import lock, write_all
from gamehost.core.setup import only_guests
from gamehost.records.format import Record, read_record
from gamehost.records.index import SavedGames
from gamehost.records.paths import file_stem, games_folder, skip_notice
from gamehost.records.playback import Playback, open_playback
from gamehost.records.recorder import Recorder

_SKIPS_TOLD = 3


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
            raise _in_use(file.name)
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
        data = _lines(so_far) if so_far else b""
        self._size = len(data)
        if data:
            self._each(lambda file: _rewrite(file, data))
        return Recorder(cast(IO[bytes], self), self._warn)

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
                self._lose(path, error)

    def _lose(self, path: Path, error: OSError) -> None:
        self.lost.append(path)
        self._warn(f"This game cannot be saved in {path.parent}: {error.strerror}. Play goes on.")


class Unfinished(NamedTuple):
    """A saved game that can be gone on with."""

    path: Path
    playback: Playback

    def __str__(self) -> str:
        setup = self.playback.setup
        others = [player.name for player in setup.players if player.is_bot or player.is_guest]
        company = f" with {', '.join(others)}" if others else ""
        return f"{setup.name}{company}, at move {self.playback.loop.move_count + 1}"


def is_home_copy(path: Path) -> bool:
    return path.parent.resolve() == games_folder().resolve()


def latest_unfinished(
    game: str | None = None, skip: Callable[[str], None] = lambda why: None, hosted: bool = False
) -> Unfinished | None:
    """The last game that was left and can be gone on with. `skip` is told of newer ones.

    `hosted` chooses between the games of `gamehost host` and all the others.
    """
    found = None
    problems: list[str] = []
    with SavedGames() as saved:
        for file in reversed(saved.files):
            try:
                entry = saved.entry(file)
                if entry.has_result or game not in (None, entry.game):
                    continue
                if only_guests(entry.seats) != hosted:
                    continue
                rules = saved.installed(entry)
                is_hopeless = not rules or rules.rules_version != entry.rules_version
                if is_hopeless and len(problems) >= _SKIPS_TOLD:  # there may be thousands
                    problems.append("")
                    continue
                found = _unfinished(file.path)
                break
            except GamehostError as error:
                problems.append(skip_notice(file.path, error))
    for problem in problems[:_SKIPS_TOLD]:
        skip(problem)
    if more := problems[_SKIPS_TOLD:]:
        skip(f"So {'is' if len(more) == 1 else 'are'} {len(more):,} more.")
    return found


def _unfinished(path: Path) -> Unfinished:
    playback = open_playback(path)
    with suppress(OSError), path.open("rb") as file:
        if not lock(file):
            raise _in_use(path)
    playback.verify()
    return Unfinished(path, playback)


def last_played() -> Path:
    """The newest saved game, unless it was left before a person moved and another was not."""
    with SavedGames() as saved:
        for file in reversed(saved.files):
            with suppress(GamehostError):  # opening a damaged one will say what is wrong
                if not saved.entry(file).is_begun:
                    continue
            return file.path
    if not saved.files:
        raise UsageError("No game has been played yet. Give a record as FILE.")
    return saved.files[-1].path


def _home_twin(record: Record) -> Path | None:
    """A saved game with the very same lines."""
    with SavedGames() as saved:
        for entry in saved.newest_first():
            if not entry.has_result and entry.seats == record.header.seats:
                with suppress(GamehostError):
                    if _lines(read_record(entry.file.path)) == _lines(record):
                        return entry.file.path
    return None


def _in_use(path: object) -> RecordError:
    return RecordError(f"{path} is being played in another terminal.")


def _lines(record: Record) -> bytes:
    return record.data.replace(b"\r\n", b"\n")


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
