"""Rectangles of a board's grid, and how runs of text are joined into them."""

from dataclasses import dataclass, field

from rich.style import Style

from gamehost.widgets.marks import Piece, marks_of


@dataclass
class Box:
    """Cells of the grid, and the text in them."""

    left: int
    right: int
    top: int
    bottom: int
    parts: list[tuple[str, Style | None]] = field(default_factory=list)

    @property
    def edges(self) -> tuple[int, int, int, int]:
        return self.left, self.right, self.top, self.bottom

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.parts)

    @property
    def piece(self) -> Piece | None:
        return next(filter(None, (marks_of(style)[0] for _, style in self.parts)), None)


def join_across(boxes: list[Box], box: Box) -> None:
    """Add a box to a row's, joined to the last if they touch."""
    if boxes and boxes[-1].right == box.left:
        boxes[-1].right = box.right
        boxes[-1].parts += box.parts
    else:
        boxes.append(box)


def join_down(boxes: list[Box], box: Box, most_rows: int) -> None:
    """Add a box, joined to one just above it unless that is already whole."""
    for above in boxes:
        is_level = above.left < box.right and box.left < above.right
        if is_level and box.top - above.bottom < 2 and box.bottom - above.top <= most_rows:
            above.left, above.right = min(above.left, box.left), max(above.right, box.right)
            above.bottom = box.bottom
            above.parts += box.parts
            return
    boxes.append(box)
