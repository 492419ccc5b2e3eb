"""Unpacking a stranger's zip file."""

import os
import re
import shutil
import stat
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from gamehost.arena.league.snapshots import SYSTEM_LITTER
from gamehost.arena.stored_paths import path_from_text
from gamehost.core.errors import UsageError
from gamehost.core.text import as_utf8, quoted

MAX_ZIP_BYTES = 256 << 20  # packed, and unpacked
MAX_ZIP_FILES = 10_000
MAX_DEPTH = 50  # of folders within folders

_ENCRYPTED, _NAME_IS_UTF8 = 0x1, 0x800
# Windows writes names in the code page of its language, and does not say which.
_CODE_PAGES = (437, 850, 852, 866, 737, 857, 862, 720, 775, 874, 1258, 932, 936, 949, 950)


def unpack(path: Path, target: Path) -> None:
    """Into an empty folder. Raises UsageError, with the reason."""
    try:
        if path.stat().st_size > MAX_ZIP_BYTES:
            raise UsageError(f"A zip may be at most {MAX_ZIP_BYTES >> 20} MiB.")
        with ZipFile(path) as archive:
            _check(archive.infolist())
            _write(archive, target.resolve())
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
        raise UsageError(f"The zip is damaged, or is no zip: {quoted(error, 200)}.") from None
    except OSError as error:
        raise UsageError(f"Cannot unpack the zip: {error.strerror}.") from None


def _check(members: list[ZipInfo]) -> None:
    """zipfile gives no more of a file than its stated size."""
    if len(members) > MAX_ZIP_FILES:
        raise UsageError(f"A zip may hold {MAX_ZIP_FILES:,} files, and this has {len(members):,}.")
    if sum(member.file_size for member in members) > MAX_ZIP_BYTES:
        raise UsageError(f"A zip may unpack to at most {MAX_ZIP_BYTES >> 20} MiB.")
    if any(member.flag_bits & _ENCRYPTED for member in members):
        raise UsageError("The zip has a password. Make it again without one.")
    # It unpacks the other methods whole, in memory.
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        raise UsageError("The zip has an unusual compression method. Make it again with Deflate.")


def _write(archive: ZipFile, root: Path) -> None:
    """Links are made last, so that nothing is written through one."""
    name_of = _name_reader(archive)
    links = {}
    for member in archive.infolist():
        name = normalize("NFC", name_of(member)).replace("\\", "/")
        parts = [part for part in name.split("/") if part not in ("", ".")]
        if name.startswith("/") or ".." in parts or re.match("[A-Za-z]:", name):
            raise UsageError(f"The zip has a path that leads out of it: {quoted(name)}.")
        if len(parts) > MAX_DEPTH:
            raise UsageError(f"The zip has folders more than {MAX_DEPTH} deep.")
        if not parts or any(map(SYSTEM_LITTER.fullmatch, parts)):
            continue
        path, mode = root / path_from_text("/".join(parts)), member.external_attr >> 16
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if stat.S_ISLNK(mode):
            links[path] = os.fsdecode(_opening(archive, member, 4096))
        elif not name.endswith("/"):
            with archive.open(member) as packed, path.open("wb") as file:
                file.write(start := packed.read(4))
                shutil.copyfileobj(packed, file)
            # Windows does not record that a file is a program.
            is_program = mode & stat.S_IXUSR or start.startswith((b"#!", b"\x7fELF"))
            path.chmod(0o755 if is_program else 0o644)
    for path, destination in links.items():
        path.symlink_to(destination)
    for path in links:
        if not Path(os.path.realpath(path)).is_relative_to(root):
            name = quoted(path.relative_to(root))
            raise UsageError(f"The zip has a link that leads out of it: {name}.")


def _name_reader(archive: ZipFile) -> Callable[[ZipInfo], str]:
    """Unmarked names are UTF-8 if they can be, as from macOS.

    Otherwise they are in the code page by which the entry's own text mentions most of them.
    """
    members = archive.infolist()
    unmarked = {
        m: m.orig_filename.encode("cp437") for m in members if not m.flag_bits & _NAME_IS_UTF8
    }
    readings = {}
    for encoding in ("utf-8", *(f"cp{page}" for page in _CODE_PAGES)):
        with suppress(UnicodeError):
            readings[encoding] = {member: raw.decode(encoding) for member, raw in unmarked.items()}
    text = b""
    if "utf-8" not in readings:
        smallest = sorted(members, key=lambda member: member.file_size)[:100]
        text = b"".join(as_utf8(_opening(archive, member, 20_000)) for member in smallest)
    words = set(re.findall(r"\w+", text.decode(errors="replace")))

    def mentions(names: dict[ZipInfo, str]) -> int:
        found = words.intersection(re.findall(r"\w+", " ".join(names.values())))
        return sum(len(word) for word in found if not word.isascii())

    names = max(readings.values(), key=mentions)
    return lambda member: names.get(member, member.orig_filename)


def _opening(archive: ZipFile, member: ZipInfo, size: int) -> bytes:
    with archive.open(member) as file:
        return file.read(size)
