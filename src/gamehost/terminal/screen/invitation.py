"""The host's lobby with one guest's QR code in it."""

from collections.abc import Sequence

from rich.text import Text

from gamehost.core.text import printable
from gamehost.hosting.invitations import Invitations, QrCode
from gamehost.widgets import beside
from gamehost.widgets.layout import ACCENT, CONSOLE, FAINT

_QR_STYLE = "#ffffff on #000000"
_LEAST_BESIDE = 30  # columns


def with_qr_code(
    lines: Sequence[Text],
    invitations: Invitations,
    seat: int,
    code: QrCode,
    width: int,
    height: int,
) -> Text | None:
    """`lines` beside the code. Above are all guests' ways in, or if room is short only its own."""
    room = width - len(code.rows[0]) - 2
    title = Text(printable(code.caption), ACCENT)
    notes = [
        Text(printable(note), FAINT)
        for each in invitations.entrances
        for note in each.notes
        if note not in code.caption
    ]
    words = Text("\n").join([title, Text(), *lines, *notes]).wrap(CONSOLE, max(room, 1))
    picture = beside(Text("\n".join(code.rows), _QR_STYLE), Text("\n").join(words), gap=2)
    for seats in (invitations.codes, [seat]):
        ways = [way for each in invitations.entrances for way in invitations.ways_in(each, seats)]
        above = Text(printable("\n".join(way[2:] for way in ways), keep="\n")).wrap(CONSOLE, width)
        if room >= _LEAST_BESIDE and (spare := height - len(above) - len(code.rows)) >= 0:
            return Text("\n").join([*above, *[Text()] * min(spare, 1), picture])
    return None
