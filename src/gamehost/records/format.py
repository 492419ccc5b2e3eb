"""The record format, and reading it. docs/records.md describes it for users."""

from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec

from gamehost.core.errors import RecordError
from gamehost.core.files import read_at_most
from gamehost.core.jsonline import UNREADABLE, cause_of, decode_lines, numbered_lines
from gamehost.core.limits import MAX_RECORD_BYTES
from gamehost.core.outcome import FaultKind, Reason
from gamehost.core.setup import PlayerSpec
from gamehost.core.text import as_utf8, printable
from gamehost.core.version import RECORD_FORMAT


class Header(msgspec.Struct):
    format: int
    game: str
    rules_version: int
    players: list[str]
    options: dict[str, Any]
    seed: str
    rig: list[str | int]
    seats: list[PlayerSpec]


class MoveLine(msgspec.Struct, tag="move", omit_defaults=True):
    seat: int
    move: str
    say: str | None = None


class FaultLine(msgspec.Struct, tag="fault"):
    seat: int
    fault: FaultKind
    message: str


class ResultLine(msgspec.Struct, tag="result"):
    scores: list[int | float]
    ranks: list[int]
    reason: Reason
    faults: list[FaultKind | None]


RecordLine = MoveLine | FaultLine | ResultLine


class _AnyFormat(msgspec.Struct):
    format: Any


class Record:
    """A stored game, up to its last whole line. `data` is those lines, as UTF-8 with LF."""

    def __init__(self, saved: bytes, source: str) -> None:
        """`source` names the record in error messages."""
        self.source = printable(source)
        self.data = _whole_lines(as_utf8(saved)).replace(b"\r\n", b"\n")
        self.header = self._read_header()

    def lines(self) -> Iterator[tuple[int, RecordLine]]:
        """The lines after the header, with their line numbers."""
        lines = islice(numbered_lines(BytesIO(self.data)), 1, None)
        return decode_lines(lines, RecordLine, self.error)

    def has_result(self) -> bool:
        return any(isinstance(line, ResultLine) for _, line in self.lines())

    def error(self, problem: str) -> RecordError:
        return RecordError(f"{self.source}: {problem}")

    def _read_header(self) -> Header:
        _, text = next(numbered_lines(BytesIO(self.data)), (0, b""))
        try:
            version = msgspec.json.decode(text, type=_AnyFormat).format
        except UNREADABLE:
            raise self.error("there is no game in it: it has no record header.") from None
        if isinstance(version, int) and version != RECORD_FORMAT:
            raise self.error(
                f"it is in record format {version}, and this gamehost reads format "
                f"{RECORD_FORMAT}. Upgrade gamehost to open it."
            )
        try:
            header = msgspec.json.decode(text, type=Header)
        except UNREADABLE as error:
            raise self.error(f"its header is damaged ({cause_of(error)}).") from None
        if len(header.players) != len(header.seats):
            raise self.error("its header is damaged (players and seats differ in number).")
        return header


def read_record(path: Path) -> Record:
    if (saved := read_at_most(path, MAX_RECORD_BYTES, path)) is None:
        raise RecordError(f"{path}: a record is at most {MAX_RECORD_BYTES >> 20} MiB.")
    return Record(saved, str(path))


def _whole_lines(data: bytes) -> bytes:
    """Drop a last line that was cut short. One that lacks only its newline is whole."""
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    start = data.rfind(b"\n") + 1
    try:
        msgspec.json.decode(data[start:], type=dict[str, msgspec.Raw])
    except UNREADABLE:
        return data[:start]
    return data + b"\n"
