"""Putting blocks of text together."""

from collections.abc import Sequence
from io import StringIO

from rich.align import Align
from rich.cells import cell_len
from rich.console import Console, Group, RenderableType
from rich.measure import Measurement
from rich.text import Text

# For text on a screen's dark `background`.
GOLD = "bold #ffd75f"
MUTED = "#afd7d7"

# For text on the terminal's own background, be it light or dark.
ACCENT = "bold #0087d7"
FAINT = "#808080"

CONSOLE = Console(
    file=StringIO(), width=80, markup=False, emoji=False, highlight=False, legacy_windows=False
)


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


def width_of(block: Text) -> int:
    return max(map(cell_len, block.plain.split("\n")))


def centred(block: Text, width: int) -> list[Text]:
    margin = " " * ((width - width_of(block)) // 2)
    return [Text.assemble(margin, line) for line in block.split(allow_blank=True)]


def flowed(items: Sequence[Text], width: int, gap: int = 3) -> Text:
    """Items in lines of `width`. Only one that is too long for a line is split."""
    lines: list[Text] = []
    for item in items:
        if lines and lines[-1].cell_len + gap + item.cell_len <= width:
            lines[-1] = Text.assemble(lines[-1], " " * gap, item)
        else:
            lines += [item] if item.cell_len <= width else item.wrap(CONSOLE, max(width, 2))
    return Text("\n").join(lines)


def columns(rows: Sequence[Sequence[Text]], width: int | None) -> Text | None:
    """A table with its first column to the left and the rest to the right, or None if too wide."""
    widths = [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]
    gap = 2 if width is None else min((width - sum(widths)) // max(len(widths) - 1, 1), 3)
    if gap < 1 or not widths:
        return None
    lines = []
    for first, *others in rows:
        line = Text.assemble(first, " " * (widths[0] - first.cell_len))
        for cell, wide in zip(others, widths[1:], strict=True):
            line.append(" " * (gap + wide - cell.cell_len)).append(cell)
        lines.append(line)
    return Text("\n").join(lines)


def shortened(name: str, width: int) -> str:
    """It keeps its end, which is what tells one command line or numbered bot from another."""
    if len(name) <= width:
        return name
    kept = width // 3
    return f"{name[:kept]}…{name[len(name) + kept + 1 - width :]}"


def heading(text: str) -> Text:
    """A line of the log that opens a hand or a round."""
    return Text(text, ACCENT)


def as_text(block: Text | str) -> Text:
    return Text(block) if isinstance(block, str) else block


def _laid_out(block: RenderableType) -> Text:
    """Anything that rich can print, such as a `stack`, at its natural size."""
    if isinstance(block, Text | str):
        return as_text(block)
    width = max(Measurement.get(CONSOLE, CONSOLE.options, block).maximum, 1)
    lines = CONSOLE.render_lines(block, CONSOLE.options.update(width=width))
    return Text("\n").join(
        Text.assemble(*[(part.text, part.style or "") for part in line]) for line in lines
    )
