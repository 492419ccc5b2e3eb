"""What a host keeps to itself in the home folder: its key, and how to reopen a table."""

import os
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

import asyncssh
import msgspec

from gamehost.core.errors import GamehostError
from gamehost.core.files import replace_file
from gamehost.core.jsonline import UNREADABLE, json_line
from gamehost.records.paths import home_folder

TABLE_FORMAT = 1


class SavedTable(msgspec.Struct, kw_only=True):
    """What `--resume` needs beside the record, which may be shared and so holds no code."""

    format: int = TABLE_FORMAT
    codes: dict[int, str]  # by seat
    host: str
    port: int
    first_seed: str
    games: int | None  # None: as many as all agree to
    played: int = 0  # before this one
    hints: bool = False
    move_time: float | None = None


def host_key() -> asyncssh.SSHKey:
    """Made on first use. A guest's `ssh` remembers it, and complains if it ever changes."""
    path = _folder() / "host_key"
    try:
        if not path.exists():
            _write(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise GamehostError(f"The host's key cannot be kept in {path}: {error.strerror}.") from None
    except asyncssh.KeyImportError:
        raise GamehostError(f"{path} is damaged. Delete it, and a new key is made.") from None


def save_table(record: Path, table: SavedTable) -> None:
    _write(_table_path(record), json_line(table))


def saved_table(record: Path) -> SavedTable | None:
    """None if it is missing or cannot be used: the guests are then invited afresh."""
    with suppress(OSError, *UNREADABLE):
        table = msgspec.json.decode(_table_path(record).read_bytes(), type=SavedTable)
        if table.format == TABLE_FORMAT:
            return table
    return None


def forget_table(record: Path) -> None:
    with suppress(OSError):
        _table_path(record).unlink()


def _folder() -> Path:
    return home_folder() / "ssh"


def _table_path(record: Path) -> Path:
    name = blake2b(os.fsencode(record.resolve()), digest_size=8).hexdigest()
    return _folder() / f"table-{name}.json"


def _write(path: Path, data: bytes) -> None:
    """The folder keeps others out while the file is still a draft."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.parent.chmod(0o700)
    replace_file(path, data)
    path.chmod(0o600)
