"""What an --out folder remembers of a league's entries from one run to the next."""

import os
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from pathlib import Path
from threading import Event, Thread
from typing import Self

import msgspec

from gamehost.arena.league.entries import Entry, nested_version
from gamehost.arena.league.snapshots import EntryVersion
from gamehost.arena.run.out_folder import OutFolder
from gamehost.arena.stored_paths import path_as_text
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

    `changed` names the entries whose earlier games stop counting. `mistaken` says why some must
    not play. `in_place` has the folders of those that run where they are, and not on a copy.
    """

    def __init__(self, entries: Sequence[Entry], folder: OutFolder | None) -> None:
        self._path = folder.path / "entries.json" if folder else None
        stored = self._read()
        self.snapshots = stored.snapshots
        self._ended = Event()
        league = folder.settings.league if folder and folder.settings else None
        played = league.versions if league else {}
        ran_in = league.folders if league else {}
        self.in_place = {
            entry.name: entry.folder
            for entry in entries
            if entry.folder
            and (not entry.build or ran_in.get(entry.name) == path_as_text(entry.folder))
        }
        if stored.running and self._path:  # the last run was killed
            self._note_writes(until=self._path.stat().st_mtime + _LAST_WRITE_SECONDS)
        self.mistaken: dict[str, str] = {}
        for entry in entries:
            name, files = entry.name, entry.digests() if folder else {}
            known = self.snapshots.get(name)
            if not known:
                self.snapshots[name] = EntryVersion(files, set(), played.get(name, 0) + 1)
            elif entry.folder and (inner := known.copy_inside(files)):
                self.mistaken[name] = nested_version(inner)
            else:
                self.snapshots[name] = known.updated(files)
        self.versions = {entry.name: self.snapshots[entry.name].version for entry in entries}
        self.changed = [name for name, now in self.versions.items() if played.get(name, now) != now]
        for entry in entries:
            # An earlier release built nothing, so a version that played unbuilt goes on so.
            if entry.name in self.mistaken or (entry.build and entry.name in self.changed):
                self.in_place.pop(entry.name, None)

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
        for name, folder in self.in_place.items():
            if name in self.snapshots:
                self.snapshots[name].note_writes(folder, until)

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
