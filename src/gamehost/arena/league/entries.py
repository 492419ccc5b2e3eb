"""Reading entries: each is a folder or a zip, and its command.txt starts it."""

import os
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unicodedata import normalize

from gamehost.arena.league.snapshots import BUILD_FILE, COMMAND_FILE, SYSTEM_LITTER, digests
from gamehost.arena.plan import NotQualified
from gamehost.arena.roster import read_lines
from gamehost.arena.stored_paths import path_as_text, path_from_text
from gamehost.core.errors import UsageError
from gamehost.core.limits import MAX_ENTRANTS
from gamehost.core.setup import PlayerSpec
from gamehost.core.text import printable, quoted

_ARCHIVE = re.compile(r"\.(zip|zipx|rar|7z|t[gbx]z2?|tar|(tar\.)?(gz|bz2|xz|zst))$", re.IGNORECASE)
_EXAMPLES = {
    COMMAND_FILE: "one line that starts the bot, such as: python3 bot.py",
    BUILD_FILE: "one line that builds the bot, such as: make",
}


class Entry(NamedTuple):
    """`source` is what was sent. `folder` is where its files are, unless they are in a zip."""

    name: str
    source: Path
    folder: Path | None
    command: str
    build: str | None
    zipped: dict[str, str]

    @property
    def player(self) -> PlayerSpec:
        return PlayerSpec(self.name, "command", self.command, True)

    def digests(self) -> dict[str, str]:
        return digests(self.folder) if self.folder else self.zipped


def read_entries(
    parent: Path,
    taken: Collection[str],
    out: Path | None,
    reads_archives: bool,
    warn: Callable[[str], None],
) -> tuple[list[Entry], list[NotQualified]]:
    """In order of name. Other players have the `taken` names, and `out` is no entrant."""
    entries, refused, names = [], [], set(taken)
    for source in _sources(parent, out, reads_archives, warn):
        name = entrant_name(source)
        try:
            if name in names:
                raise UsageError("Another player has the same name. Rename the entry.")
            entries.append(read_entry(source))
            names.add(name)
        except UsageError as error:
            refused.append(NotQualified(name, str(error)))
    return entries, refused


def read_entry(source: Path) -> Entry:
    """Raises UsageError, with the reason why it cannot be used."""
    name = entrant_name(source)
    if path_from_text(path_as_text(source)) != source:
        raise UsageError("Its name is not UTF-8. Rename the entry.")
    with opened(source) as folder:
        command, build = _line(folder, COMMAND_FILE), _line(folder, BUILD_FILE)
        if not command:
            raise UsageError(_why_no_command(folder))
        own_names = name.casefold(), folder.name.casefold()
        for inner in _contents(folder):
            is_namesake = entrant_name(inner).casefold() in own_names
            if is_namesake and _is_real_folder(inner) and _file(_innermost(inner), COMMAND_FILE):
                raise UsageError(nested_version(inner.name))
        if folder.is_relative_to(source):
            return Entry(name, source, folder, command, build, {})
        return Entry(name, source, None, command, build, digests(folder))


@contextmanager
def opened(source: Path) -> Iterator[Path]:
    """The folder that has the entry's files. A zip's lasts only as long as this context."""
    try:
        content = _folder_or_archive(source)
        if content.is_dir():
            yield content
        elif content.suffix.lower() != ".zip":
            raise UsageError(f"{quoted(content.name)} is not a zip. Unpack it, or send a zip.")
        else:
            from gamehost.arena.league.archives import unpack  # zipfile is slow to load

            with TemporaryDirectory() as scratch:
                unpack(content, Path(scratch))
                yield _innermost(Path(scratch))
    except OSError as error:
        raise UsageError(f"Cannot read the entry: {error.strerror or error}.") from None


def entrant_name(source: Path) -> str:
    name = path_as_text(Path(source.name))
    # macOS stores an accent apart from its letter.
    return normalize("NFC", name if source.is_dir() else _ARCHIVE.sub("", name))


def nested_version(inner: str) -> str:
    return (
        f"There is a {COMMAND_FILE} both at the top and in {quoted(inner)}: a new version seems to "
        "have been unpacked inside the old, which would play in its place. Keep only one of them."
    )


def _sources(
    parent: Path, out: Path | None, reads_archives: bool, warn: Callable[[str], None]
) -> list[Path]:
    try:
        found = [
            path for path in _contents(parent.resolve()) if not (out and out.resolve() == path)
        ]
    except OSError as error:
        raise UsageError(f"Cannot read --entries {parent}: {error.strerror}.") from None
    sources = [path for path in found if path.is_dir()]
    first = {entrant_name(path).casefold(): path for path in sources}
    for path in sorted(filter(is_archive, found), key=lambda path: path.suffix.lower() != ".zip"):
        used = first.setdefault(entrant_name(path).casefold(), path)
        if used != path:
            warn(printable(f"{path.name} is passed over, since {used.name} has the same name."))
        elif not reads_archives:
            warn(printable(f"{path.name} is passed over, as when this league began. Unpack it."))
        else:
            sources.append(path)
    if not 1 <= len(sources) <= MAX_ENTRANTS:
        raise UsageError(
            f"--entries takes a folder of 1 to {MAX_ENTRANTS:,} subfolders or zips, each with a "
            f"{COMMAND_FILE}, and {parent} has {len(sources):,}."
        )
    return sorted(sources, key=entrant_name)


def _contents(folder: Path) -> list[Path]:
    paths = [path for path in folder.iterdir() if not path.name.startswith(".")]
    return sorted(path for path in paths if not SYSTEM_LITTER.fullmatch(path.name))


def _folder_or_archive(source: Path) -> Path:
    """A folder whose only content is an archive is that archive."""
    if not source.is_dir():
        return source
    match _contents(folder := _innermost(source)):
        case [only] if is_archive(only) and not only.is_symlink():
            return only
    return folder


def _innermost(folder: Path) -> Path:
    while len(contents := _contents(folder)) == 1 and _is_real_folder(contents[0]):
        folder = contents[0]
    return folder


def _is_real_folder(path: Path) -> bool:
    return not path.is_symlink() and path.is_dir()


def is_archive(path: Path) -> bool:
    return bool(_ARCHIVE.search(path.name)) and os.path.isfile(path)  # noqa: PTH113 - of any length


def _file(folder: Path, name: str) -> Path | None:
    """Notepad may have added a second .txt, which Windows then hides."""
    for path in _contents(folder):
        if path.name.lower() in (name, f"{name}.txt"):
            if not Path(os.path.realpath(path)).is_relative_to(folder.resolve()):
                raise UsageError(f"{name} is a link that leads out of the entry.")
            if path.is_file():
                return path
    return None


def _line(folder: Path, name: str) -> str | None:
    path = _file(folder, name)
    lines = [text for _, text in read_lines(path, name, folder)] if path else []
    if len(lines) > 1:
        raise UsageError(f"{name} has {len(lines):,} lines. It should hold {_EXAMPLES[name]}")
    return lines[0] if lines else None


def _why_no_command(folder: Path) -> str:
    if _file(folder, COMMAND_FILE):
        return f"{COMMAND_FILE} is empty. It should hold {_EXAMPLES[COMMAND_FILE]}"
    subfolders = filter(_is_real_folder, _contents(folder))
    if holders := [path.name for path in subfolders if _file(path, COMMAND_FILE)]:
        where = printable(" and in ".join(holders[:3]))
        return f"{COMMAND_FILE} is one folder too deep, in {where}. Move one folder's files up."
    return f"There is no {COMMAND_FILE}. It should hold {_EXAMPLES[COMMAND_FILE]}"
