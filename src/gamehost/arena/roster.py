"""A tournament's players, from a text file."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from gamehost.arena.stored_paths import path_from_text
from gamehost.core.errors import UsageError
from gamehost.core.files import read_at_most
from gamehost.core.game import Game
from gamehost.core.limits import MAX_ROSTER_BYTES
from gamehost.core.setup import PlayerSpec
from gamehost.core.text import as_utf8
from gamehost.registry.player_specs import parse_player

# A comment begins at a # that begins a word, outside quotes.
_QUOTES_OR_COMMENT = re.compile(r"""("[^"]*"|'[^']*')|(?<!\S)#.*""")
_SPACED_LABEL = re.compile(r"""^([^\s"'=/]+)\s+=\s*""")
# A line copied from a shell's command line, or saved by a spreadsheet.
_WHOLLY_QUOTED = re.compile(r"""([^\s"'=/]+=)?(?:"([^"]*)"|'([^']*)')""")

MAX_COMMAND_BYTES = 8192


def read_roster(path: Path, name: str, game: type[Game]) -> list[PlayerSpec]:
    players = []
    for number, text in read_lines(path, f"the roster {path}", Path()):
        try:
            players.append(parse_player(text, name, game))
        except UsageError as error:
            raise UsageError(f"{path}, line {number}: {error}") from None
    return players


def read_lines(path: Path, title: str, folder: Path) -> Iterator[tuple[int, str]]:
    """The numbered lines that hold a player, who starts in `folder`. Errors give the `title`."""
    if (saved := read_at_most(path, MAX_ROSTER_BYTES, title)) is None:
        raise UsageError(f"Cannot read {title}: it may be at most {MAX_ROSTER_BYTES >> 20} MiB.")
    for number, line in enumerate(as_utf8(saved).splitlines(), 1):
        try:
            text = _player_text(line, folder)
        except UsageError as error:
            raise UsageError(f"In {title}, line {number}: {error}") from None
        if text:
            yield number, text


def _player_text(line: bytes, folder: Path) -> str:
    if len(line) > MAX_COMMAND_BYTES:
        raise UsageError(f"A line has at most {MAX_COMMAND_BYTES:,} bytes.")
    # Files joined end to end have a byte-order mark in the middle, and DOS ended one with Ctrl-Z.
    text = line.decode(errors="surrogateescape").strip("\ufeff\x1a")
    text = _QUOTES_OR_COMMENT.sub(lambda found: found[1] or "", text).strip()
    text = _SPACED_LABEL.sub(r"\1=", text)
    if re.search("[\udc80-\udcff]", text):
        raise UsageError("It is not UTF-8. Save the file as UTF-8 or UTF-16.")
    # Quotes around a whole line are dropped, unless they hold a program's path together.
    if quoted := _WHOLLY_QUOTED.fullmatch(text):
        inside = quoted[2] or quoted[3] or ""
        program = folder / path_from_text(inside)
        if not os.path.isfile(program):  # noqa: PTH113 - Path.is_file raises on a long name
            return (quoted[1] or "") + inside
    return text
