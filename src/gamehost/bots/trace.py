"""The trace of one started bot in one game: writing it, and reading it back."""

from codecs import getincrementaldecoder
from pathlib import Path
from threading import Lock
from time import monotonic

import msgspec
from msgspec import Struct

from gamehost.core.errors import RecordError
from gamehost.core.files import read_at_most
from gamehost.core.jsonline import UNREADABLE, decode_lines, json_line, numbered_lines
from gamehost.core.outcome import FaultKind
from gamehost.core.text import as_utf8, plain_text
from gamehost.protocol.messages import HELLO_LINE

TRACE_FORMAT = 1
MAX_TRACE_BYTES = 4 << 20
MAX_TRACED_STDERR_BYTES = 256 << 10  # so that a flood of it cannot crowd out the bot's input
MAX_TRACED_REPLY_BYTES = 8 << 10
MAX_NOTE_CHARS = 2_000
_MAX_FILE_BYTES = 4 * MAX_TRACE_BYTES  # room for a copy saved as UTF-16


class TraceHeader(Struct, tag="trace"):
    """`earlier_games` is how many games this process had begun before."""

    format: int
    game: str
    seat: int
    player: str
    earlier_games: int


class _Entry(Struct, omit_defaults=True):
    ms: float  # since the trace began


class Sent(_Entry, tag="sent"):
    """A line to the bot."""

    line: str


class Received(_Entry, tag="received"):
    """A line from the bot."""

    line: str


class Stderr(_Entry, tag="stderr"):
    text: str


class Answer(_Entry, tag="answer"):
    """The line before was taken as the bot's move. It was played unless `Refused` follows."""

    move: str
    took_ms: float
    note: str | None = None


class Refused(_Entry, tag="refused"):
    code: str
    message: str


class Faulted(_Entry, tag="fault"):
    fault: FaultKind
    message: str


class Cut(_Entry, tag="cut"):
    """From here on, `what` is left out: `stderr`, or `everything` but a fault."""

    what: str


Entry = Sent | Received | Stderr | Answer | Refused | Faulted | Cut


class TraceWriter:
    """Gathers a bot's trace in memory, one game at a time. `stderr` comes from another thread."""

    _stderr_room: int

    def __init__(self) -> None:
        self._lock = Lock()
        self._decode_stderr = getincrementaldecoder("utf-8")("backslashreplace").decode
        self._reset()

    def begin(self, game: str, seat: int, player: str, earlier_games: int) -> None:
        self._header = json_line(TraceHeader(TRACE_FORMAT, game, seat, player, earlier_games))

    def take(self) -> bytes:
        """The trace so far, which is then forgotten. Empty if no game has begun."""
        with self._lock:
            trace = self._header and self._header + self._entries
            self._reset()
        return trace

    def sent(self, line: bytes) -> None:
        self._add(Sent(self._now(), line.decode().removesuffix("\n")))

    def received(self, line: bytes) -> None:
        text = line[:MAX_TRACED_REPLY_BYTES].decode(errors="backslashreplace")
        self._add(Received(self._now(), text.removesuffix("\r")))

    def stderr(self, chunk: bytes) -> None:
        if self._stderr_room:
            kept = chunk[: self._stderr_room]
            entry = Stderr(self._now(), self._decode_stderr(kept))
            self._add(entry)
            self._stderr_room = max(0, self._stderr_room - len(json_line(entry)))
            if not self._stderr_room:
                self._add(Cut(self._now(), "stderr"))

    def answer(self, move: str, seconds: float, note: object) -> None:
        if note is not None and not isinstance(note, str):
            note = msgspec.json.encode(note).decode()
        shortened = None if note is None else note[:MAX_NOTE_CHARS]
        self._add(Answer(self._now(), move[:MAX_NOTE_CHARS], round(seconds * 1000, 3), shortened))

    def refused(self, code: str, message: str) -> None:
        self._add(Refused(self._now(), code, plain_text(message)))

    def fault(self, kind: FaultKind, message: str) -> None:
        with self._lock:
            self._entries += json_line(Faulted(self._now(), kind, plain_text(message)))

    def _reset(self) -> None:
        self._header = b""
        self._entries = bytearray()
        self._began: float | None = None
        self._stderr_room = MAX_TRACED_STDERR_BYTES
        self._full = False

    def _now(self) -> float:
        self._began = began = self._began or monotonic()
        return round((monotonic() - began) * 1000, 3)

    def _add(self, entry: Entry) -> None:
        if self._full:
            return
        line = json_line(entry)
        with self._lock:
            self._full = len(self._entries) + len(line) > MAX_TRACE_BYTES
            self._entries += json_line(Cut(entry.ms, "everything")) if self._full else line


class Trace(Struct):
    """A stored trace."""

    header: TraceHeader
    entries: list[Entry]

    def bot_input(self) -> bytes:
        """What a new process must read to be in the same game."""
        sent = [f"{entry.line}\n".encode() for entry in self.entries if isinstance(entry, Sent)]
        return b"".join([HELLO_LINE, *sent] if self.header.earlier_games else sent)

    def answers(self) -> list[Answer]:
        """The moves that were played, in order."""
        played: list[Answer] = []
        for entry in self.entries:
            if isinstance(entry, Answer):
                played.append(entry)
            elif isinstance(entry, Refused) and entry.code == "illegal_move":
                del played[-1:]
        return played


class _AnyFormat(Struct):
    format: int


def read_trace(path: Path) -> Trace:
    if (saved := read_at_most(path, _MAX_FILE_BYTES, path)) is None:
        raise RecordError(f"{path}: a trace is at most {_MAX_FILE_BYTES >> 20} MiB.")
    lines = numbered_lines(as_utf8(saved).splitlines())
    header = _read_header(path, next(lines, (0, b""))[1])
    entries = decode_lines(lines, Entry, lambda problem: RecordError(f"{path}: {problem}"))
    return Trace(header, [entry for _, entry in entries])


def _read_header(path: Path, line: bytes) -> TraceHeader:
    try:
        version = msgspec.json.decode(line, type=_AnyFormat).format
        if version == TRACE_FORMAT:
            return msgspec.json.decode(line, type=TraceHeader)
    except UNREADABLE:
        raise RecordError(
            f"{path} is not a trace. `--out DIR --trace` keeps them in DIR/traces."
        ) from None
    raise RecordError(
        f"{path} is in format {version}, and this gamehost reads traces of format "
        f"{TRACE_FORMAT}. Upgrade gamehost to open it."
    )


def trace_path(record: Path, seat: int) -> Path:
    """Where an `--out` folder keeps the trace of `seat` in the game of `record`."""
    return record.parent.parent / "traces" / f"{record.stem}-seat{seat}.ndjson"


def traced_answers(record: Path, seats: int) -> list[list[Answer]]:
    """For each seat, the time and note of its moves in order, as far as a trace has them."""
    paths = [trace_path(record.absolute(), seat) for seat in range(seats)]
    return [read_trace(path).answers() if path.is_file() else [] for path in paths]
