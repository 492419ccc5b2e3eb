"""A trace, as a person reads it."""

from collections.abc import Iterable, Iterator

from gamehost.bots.trace import Answer, Cut, Entry, Faulted, Received, Refused, Sent, Stderr, Trace
from gamehost.core.text import counted


def trace_lines(trace: Trace) -> Iterator[str]:
    header = trace.header
    yield f"{header.player} in seat {header.seat} of {header.game}."
    if header.earlier_games:
        yield f"Its process had played {counted(header.earlier_games, 'game')} before."
    yield f"\n{'ms':>9}"
    for entry in _with_whole_lines(trace.entries):
        for kind, text in _parts(entry):
            for line in text.splitlines():
                yield f"{entry.ms:9.1f}  {kind:<8}  {line}"


def _with_whole_lines(entries: Iterable[Entry]) -> list[Entry]:
    """A line of stderr may have been read in pieces."""
    joined: list[Entry] = []
    for entry in entries:
        last = joined[-1] if joined else None
        if isinstance(entry, Stderr) and isinstance(last, Stderr) and not last.text.endswith("\n"):
            joined[-1] = Stderr(last.ms, last.text + entry.text)
        else:
            joined.append(entry)
    return joined


def _parts(entry: Entry) -> Iterator[tuple[str, str]]:
    match entry:
        case Sent():
            yield "to bot", entry.line
        case Received():
            yield "from bot", entry.line
        case Stderr():
            yield "stderr", entry.text
        case Answer():
            yield "move", f"{entry.move}, in {entry.took_ms:.1f} ms"
            yield "note", entry.note or ""
        case Refused():
            yield "refused", f"{entry.code}: {entry.message}"
        case Faulted():
            yield "fault", f"{entry.fault}: {entry.message}"
        case Cut():
            yield "cut", f"The trace is at its limit, and leaves out {entry.what} from here on."
