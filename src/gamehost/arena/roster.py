"""A tournament's players, from a text file."""

import os
import re
from pathlib import Path

from gamehost.core.errors import UsageError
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


def read_roster(path: Path, name: str, game: type[Game]) -> list[PlayerSpec]:
    players = []
    for number, line in enumerate(_read_lines(path), 1):
        try:
            if text := _player_text(line):
                players.append(parse_player(text, name, game))
        except UsageError as error:
            raise UsageError(f"{path}, line {number}: {error}") from None
    return players


def _read_lines(path: Path) -> list[bytes]:
    try:
        with path.open("rb") as file:
            saved = file.read(MAX_ROSTER_BYTES + 1)
    except OSError as error:
        raise UsageError(f"Cannot read the roster {path}: {error.strerror}.") from None
    if len(saved) > MAX_ROSTER_BYTES:
        raise UsageError(f"{path}: a roster is at most {MAX_ROSTER_BYTES >> 20} MiB.")
    return as_utf8(saved).splitlines()


def _player_text(line: bytes) -> str:
    # Files joined end to end have a byte-order mark in the middle, and DOS ended one with Ctrl-Z.
    text = line.decode(errors="surrogateescape").strip("\ufeff\x1a")
    text = _QUOTES_OR_COMMENT.sub(lambda found: found[1] or "", text).strip()
    text = _SPACED_LABEL.sub(r"\1=", text)
    if re.search("[\udc80-\udcff]", text):
        raise UsageError("It is not UTF-8. Save the roster as UTF-8 or UTF-16.")
    # Quotes around a whole line are dropped, unless they hold a program's path together.
    if quoted := _WHOLLY_QUOTED.fullmatch(text):
        inside = quoted[2] or quoted[3] or ""
        if not os.path.isfile(inside):  # noqa: PTH113 - Path.is_file raises on a long name
            return (quoted[1] or "") + inside
    return text
