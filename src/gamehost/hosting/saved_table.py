"""A shared table's terms, which the host keeps to itself so that it can reopen the table."""

import os
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from gamehost.bots.limits import BotLimits
from gamehost.core.files import replace_file
from gamehost.core.jsonline import UNREADABLE, json_line
from gamehost.core.setup import only_guests
from gamehost.hosting.network import LOOPBACK, USUAL_PORT, new_code
from gamehost.hosting.started_game import StartedGame
from gamehost.records.paths import home_folder

TABLE_FORMAT = 1


class TableTerms(msgspec.Struct, kw_only=True, frozen=True):
    """What `--resume` needs beside the record, which may be shared and so holds no code."""

    format: int = TABLE_FORMAT
    codes: dict[int, str]  # by seat
    host: str = LOOPBACK
    port: int = USUAL_PORT
    web: bool = False
    web_port: int | None = None
    public_url: str | None = None
    first_seed: str
    games: int | None  # None: as many as all agree to
    played: int = 0  # before this one
    hints: bool = False
    move_time: float | None = None
    startup_time: float = BotLimits().startup_time
    wins: list[int] = []  # by seat, before this game
    has_key_alias: bool = False  # lines that were sent without one stay as they are


def settle_terms(first: StartedGame, games: int | None = None, **flags: Any) -> TableTerms:
    """`flags` are fields. Where one is None, a resumed table stays as it was."""
    setup = first.loop.setup
    guests = [seat for seat, player in enumerate(setup.players) if player.is_guest]
    terms = _saved_terms(first.resumed_from) if first.resumed_from else None
    if terms is None or list(terms.codes) != guests:
        terms = TableTerms(
            codes={seat: new_code() for seat in guests},
            first_seed=setup.seed,
            has_key_alias=True,
            games=1 if only_guests(setup.players) else None,
        )
    flags["games"] = games and terms.played + games
    return replace(terms, **{name: value for name, value in flags.items() if value is not None})


def save_terms(record: Path, terms: TableTerms) -> None:
    write_privately(_path(record), json_line(terms))


def forget_terms(record: Path) -> None:
    with suppress(OSError):
        _path(record).unlink()


def private_folder() -> Path:
    return home_folder() / "ssh"


def write_privately(path: Path, data: bytes) -> None:
    """The folder keeps others out while the file is still a draft."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.parent.chmod(0o700)
    replace_file(path, data)
    path.chmod(0o600)


def _saved_terms(record: Path) -> TableTerms | None:
    """None if they are missing or cannot be used: the guests are then invited afresh."""
    with suppress(OSError, *UNREADABLE):
        terms = msgspec.json.decode(_path(record).read_bytes(), type=TableTerms)
        if terms.format == TABLE_FORMAT:
            return terms
    return None


def _path(record: Path) -> Path:
    name = blake2b(os.fsencode(record.resolve()), digest_size=8).hexdigest()
    return private_folder() / f"table-{name}.json"
