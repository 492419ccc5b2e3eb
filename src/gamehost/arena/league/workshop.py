"""The copies that entries run on when they came as a zip or have a build.txt."""

# ruff: noqa: PTH100, PTH111, PTH112 - a Path raises on a command line that is overlong

import os
import re
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from tempfile import mkdtemp

from msgspec.structs import replace

from gamehost.arena.league.entries import Entry, is_archive, opened, read_entry
from gamehost.arena.league.snapshots import BUILD_FILE, SYSTEM_LITTER
from gamehost.arena.stored_paths import file_name, path_as_text
from gamehost.bots.limits import BotLimits
from gamehost.core.errors import UsageError
from gamehost.core.jsonline import json_line
from gamehost.core.setup import PlayerSpec
from gamehost.core.text import printable
from gamehost.records.paths import home_folder
from gamehost.registry.player_specs import with_unique_names

_COPY_NAME = re.compile(r".+-[0-9a-f]{20}")


class Workshop:
    """Copies are kept in the `out` folder. With none, `close` removes them."""

    def __init__(self, out: Path | None, limits: BotLimits, warn: Callable[[str], None]) -> None:
        self.entry_folders: dict[str, str] = {}  # by name, of entries that were given as a PLAYER
        self._is_temporary = out is None
        self._limits = limits
        self._warn = warn
        self._path = out.resolve() / "builds" if out else None
        self._used: set[Path] = set()

    def with_entries(self, players: Sequence[PlayerSpec]) -> tuple[PlayerSpec, ...]:
        """A PLAYER that is a folder or an archive becomes the entrant that it holds."""
        entered, folders = list(players), {}
        for index, player in enumerate(players):
            source = os.path.expanduser(player.source)
            names_zip = source.lower().endswith(".zip") and " " not in source  # even a missing one
            is_entry = names_zip or is_archive(Path(source)) or os.path.isdir(source)
            if player.kind == "command" and is_entry:
                try:
                    entry = read_entry(Path(os.path.abspath(source)))
                    in_place = None if entry.build else entry.folder
                    folders[index] = path_as_text(in_place or self.copy_of(entry))
                except UsageError as error:
                    raise UsageError(f"{printable(player.source)} cannot play. {error}") from None
                entered[index] = replace(
                    entry.player, name=player.name if player.labelled else entry.name
                )
        named = with_unique_names(entered)
        self.entry_folders = {named[index].name: folders[index] for index in folders}
        return named

    def copy_of(self, entry: Entry) -> Path:
        """Made and built once for each version. Raises UsageError, with the reason."""
        from gamehost.arena.league.building import build  # process machinery is slow to load

        limits = self._limits
        if entry.build and limits.wrap:
            raise UsageError(
                f"{BUILD_FILE} cannot run under --wrap, since gamehost cannot tell a wrapper to "
                "let it write to its copy alone. Use --sandbox, or send the entry built."
            )
        self._path = self._path or Path(mkdtemp(prefix="gamehost-")).resolve()
        # What is built may hold its folder's path, which is another in the sandbox.
        version = json_line([sorted(entry.digests().items()), bool(entry.build) and limits.sandbox])
        copy = (
            self._path / f"{file_name(entry.name)}-{blake2b(version, digest_size=10).hexdigest()}"
        )
        ready = Path(f"{copy}.ready")
        self._used.add(copy)
        if not (ready.exists() and copy.is_dir()):
            _remove(copy)
            try:
                self._copy(entry, copy)
                if entry.build:
                    self._warn(f"Building {printable(entry.name)}.")
                    build(entry.build, copy, limits)
                ready.touch()
            except OSError as error:
                raise UsageError(f"Cannot build the entry: {error.strerror}.") from None
            finally:
                if not ready.exists():
                    _remove(copy)
        return copy

    def remove_unused(self) -> None:
        for copy in self._path.glob("*") if self._path else ():
            if _COPY_NAME.fullmatch(copy.name) and copy not in self._used:
                _remove(copy)

    def close(self) -> None:
        if self._path and self._is_temporary:
            _remove(self._path)

    def _copy(self, entry: Entry, copy: Path) -> None:
        from gamehost.arena.league.building import too_large

        with opened(entry.source) as folder:
            kept_apart = [copy, *filter(Path.exists, [home_folder().resolve()])]
            if any(path.is_relative_to(folder.resolve()) for path in kept_apart):
                raise UsageError("It holds the --out folder or gamehost's home. Move them out.")
            if cause := too_large(folder):
                raise UsageError(cause)
            shutil.copytree(folder, copy, symlinks=True, ignore=_litter_and_devices)


def _litter_and_devices(parent: str, names: list[str]) -> list[str]:
    paths = [Path(parent, name) for name in names]
    return [
        path.name
        for path in paths
        if SYSTEM_LITTER.fullmatch(path.name)
        or not (path.is_symlink() or path.is_dir() or path.is_file())
    ]


def _remove(copy: Path) -> None:
    """As far as can be: a build may leave folders that are read-only, or very deep."""
    with suppress(OSError, RecursionError):
        Path(f"{copy}.ready").unlink(missing_ok=True)
        for parent, folders, _ in os.walk(copy) if _opened_up(copy) else ():
            for name in folders:
                _opened_up(Path(parent, name))
        shutil.rmtree(copy, ignore_errors=True)


def _opened_up(folder: Path) -> bool:
    if is_real := not folder.is_symlink():
        folder.chmod(0o700)
    return is_real
