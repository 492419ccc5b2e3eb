"""Files that only grow, a JSON line at a time, so that a kill can spoil no line but its own."""

from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

import msgspec

from gamehost.coach.habits import HabitCount, Theme
from gamehost.core.files import write_all
from gamehost.core.jsonline import decode_lines, json_line, numbered_lines
from gamehost.core.text import as_utf8
from gamehost.records.paths import home_folder

T = TypeVar("T")

REVIEW_FORMAT = 1
# Raise it when advisers change what they measure against. Exact values never do, and stay at 1.
YARDSTICK = 2


class ReviewNote(msgspec.Struct, gc=False):
    """What is remembered of one seat's review. `record` is the record's digest."""

    format: int
    record: str
    seat: int
    sure_loss: float
    random_loss: float
    scale: float
    themes: dict[str, float]
    errors: list[int]  # move numbers, the costliest first
    yardstick: int = 1
    is_rough: bool = False
    habits: dict[str, HabitCount] = {}
    directed: list[tuple[Theme, float]] = []  # the losses whose names depend on the habits


def review_journal() -> Path:
    return home_folder() / "reviews" / "journal.ndjson"


def review_notes() -> dict[tuple[str, int], ReviewNote]:
    """The latest for each record and seat."""
    notes = read_lines(review_journal(), ReviewNote)
    return {(note.record, note.seat): note for note in notes if note.format == REVIEW_FORMAT}


def append_line(path: Path, line: object) -> None:
    """One write, so that processes can share the file. A line that was cut short is ended first."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+b", buffering=0) as file:
        file.seek(max(file.tell() - 1, 0))
        is_cut = file.read(1) not in (b"", b"\n")
        write_all(file, b"\n" * is_cut + json_line(line))


def read_lines(path: Path, kind: type[T]) -> Iterator[T]:
    """The lines that can be read as `kind`."""
    try:
        data = as_utf8(path.read_bytes())
    except OSError:
        return
    for _, line in decode_lines(numbered_lines(data.splitlines()), kind, error=None):
        yield line
