"""A fan whose cards are too narrow for a finger, laid out afresh in two tiers."""

from collections.abc import Iterable, Sequence

from gamehost.terminal.html.boxes import Box
from gamehost.widgets.marks import Piece

FINGER_COLUMNS = 5  # 44 px on a phone
_TIER_ROWS = 2  # half of the rows that the fan had

Fan = list[tuple[Piece, Box]]


def spread_fans(pieces: Sequence[tuple[Piece, Box]], taps: Iterable[Box]) -> set[int]:
    """Move such cards, and the taps on them. Returns their rows, which must be made taller.

    `pieces` are in order from the left.
    """
    tap_at = {box.edges: box for box in taps}
    rows: set[int] = set()
    for fan in _fans(pieces):
        (first, leftmost), (_, rightmost) = fan[0], fan[-1]
        left, width = leftmost.left, rightmost.right - leftmost.left
        upper = (len(fan) + 1) // 2
        is_narrow = upper * FINGER_COLUMNS <= width < len(fan) * FINGER_COLUMNS
        if not is_narrow or all(card.face == "?" for card, _ in fan):
            continue
        top = leftmost.top + ("boxed" in first.states)  # such a card is raised by a row
        for tier in (fan[:upper], fan[upper:]):
            x = left + (width - len(tier) * FINGER_COLUMNS) // 2
            for _, card in tier:
                for box in filter(None, [tap_at.get(card.edges), card]):
                    box.left, box.right = x, x + FINGER_COLUMNS
                    box.top, box.bottom = top, top + _TIER_ROWS
                x += FINGER_COLUMNS
            rows.update(range(top, top + _TIER_ROWS))
            top += _TIER_ROWS
    return rows


def _fans(pieces: Sequence[tuple[Piece, Box]]) -> list[Fan]:
    fans: list[Fan] = []
    for piece, box in pieces:
        if piece.kind != "fanned":
            continue
        for fan in fans:
            last, before = fan[-1]
            if piece.place == last.place + 1 and abs(box.top - before.top) < 2:
                fan.append((piece, box))
                break
        else:
            fans.append([(piece, box)])
    return fans
