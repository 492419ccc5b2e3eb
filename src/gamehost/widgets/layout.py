"""Putting blocks of text together."""

from rich.align import Align
from rich.console import Group, RenderableType
from rich.text import Text

# For text on a screen's dark `background`.
GOLD = "bold #ffd75f"
MUTED = "#afd7d7"

# For text on the terminal's own background, be it light or dark.
ACCENT = "bold #0087d7"
FAINT = "#808080"


def beside(*blocks: Text | str, gap: int = 1) -> Text:
    """Blocks of lines side by side, with their tops level."""
    columns = [as_text(block).split(allow_blank=True) for block in blocks]
    height = max(map(len, columns), default=0)
    for column in columns:
        width = max(line.cell_len for line in column)
        column.extend(Text() for _ in range(height - len(column)))
        for line in column:
            line.pad_right(width - line.cell_len)
    rows = [Text(" " * gap).join(row) for row in zip(*columns, strict=True)]
    return Text("\n", no_wrap=True, overflow="crop").join(rows)


def stack(*blocks: RenderableType) -> RenderableType:
    """Blocks one above another, each centred, in the middle of the board."""
    centred = [Align.center(block or " ") for block in blocks]
    return Align.center(Group(*centred), vertical="middle")


def heading(text: str) -> Text:
    """A line of the log that opens a hand or a round."""
    return Text(text, ACCENT)


def as_text(block: Text | str) -> Text:
    return Text(block) if isinstance(block, str) else block
