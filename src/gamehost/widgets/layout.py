"""Putting blocks of text together."""

from io import StringIO

from rich.align import Align
from rich.console import Console, Group, RenderableType
from rich.measure import Measurement
from rich.text import Text

# For text on a screen's dark `background`.
GOLD = "bold #ffd75f"
MUTED = "#afd7d7"

# For text on the terminal's own background, be it light or dark.
ACCENT = "bold #0087d7"
FAINT = "#808080"

_WIDEST = 80  # columns, for a block that would take all that it is given


def beside(*blocks: RenderableType, gap: int = 1) -> Text:
    """Blocks of lines side by side, with their tops level."""
    columns = [_laid_out(block).split(allow_blank=True) for block in blocks]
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


def _laid_out(block: RenderableType) -> Text:
    """Anything that rich can print, such as a `stack`, at its natural size."""
    if isinstance(block, Text | str):
        return as_text(block)
    console = Console(file=StringIO(), width=_WIDEST, markup=False, emoji=False, highlight=False)
    width = max(Measurement.get(console, console.options, block).maximum, 1)
    lines = console.render_lines(block, console.options.update(width=width))
    return Text("\n").join(
        Text.assemble(*[(part.text, part.style or "") for part in line]) for line in lines
    )
