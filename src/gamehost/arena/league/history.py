"""What an --out folder remembers of a league's entries from one run to the next."""

import os
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from pathlib import Path
from threading import Event, Thread
from typing import Self

import msgspec

from gamehost.arena.league.entries import LeagueEntry
from gamehost.arena.league.snapshots import EntryVersion, digests
from gamehost.arena.run.out_folder import OutFolder
from gamehost.core.errors import UsageError
from gamehost.core.files import replace_file
from gamehost.core.jsonline import UNREADABLE, json_line
from gamehost.core.text import as_utf8

_MARK_SECONDS = 0.5
_LAST_WRITE_SECONDS = 2  # after the last mark, by when a killed run's bots have been ended


class _Stored(msgspec.Struct):
    snapshots: dict[str, EntryVersion] = {}  # by name, those who have left included
    running: bool = False  # bots may have written files since the snapshots


class EntryHistory:
    """A context manager, inside which the bots run. With no folder, every entry is new.

    `changed` names the entries whose earlier games stop counting.
    """

    def __init__(self, entries: Sequence[LeagueEntry], folder: OutFolder | None) -> None:
        self._entries = entries
        self._path = folder.path / "entries.json" if folder else None
        stored = self._read()
        self.snapshots = stored.snapshots
        self._ended = Event()
        if stored.running and self._path:  # the last run was killed
            self._note_writes(until=self._path.stat().st_mtime + _LAST_WRITE_SECONDS)
        league = folder.settings.league if folder and folder.settings else None
        played = league.versions if league else {}
        for player, path in entries:
            if known := self.snapshots.get(player.name):
                self.snapshots[player.name] = known.updated(path)
            else:
                files = digests(path) if folder else {}
                self.snapshots[player.name] = EntryVersion(
                    files, set(), played.get(player.name, 0) + 1
                )
        self.versions = {player.name: self.snapshots[player.name].version for player, _ in entries}
        self.changed = [name for name, now in self.versions.items() if played.get(name, now) != now]

    def save(self, running: bool = True) -> None:
        if self._path:
            replace_file(self._path, json_line(_Stored(self.snapshots, running)))

    def _read(self) -> _Stored:
        if not (self._path and self._path.exists()):
            return _Stored()
        try:
            return msgspec.json.decode(as_utf8(self._path.read_bytes()), type=_Stored)
        except UNREADABLE:
            raise UsageError(
                f"{self._path} is damaged. Delete it, and every entrant plays its tables again."
            ) from None

    def _note_writes(self, until: float = inf) -> None:
        for player, path in self._entries:
            if player.name in self.snapshots:
                self.snapshots[player.name].note_writes(path, until)

    def _mark_time(self, path: Path) -> None:
        """Keep the file's time current, so that it tells when the run was killed."""
        while not self._ended.wait(_MARK_SECONDS):
            with suppress(OSError):
                os.utime(path)

    def __enter__(self) -> Self:
        self.save()
        if self._path:
            Thread(target=self._mark_time, args=[self._path], daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._ended.set()
        if self._path:
            self._note_writes()
            self.save(running=False)
