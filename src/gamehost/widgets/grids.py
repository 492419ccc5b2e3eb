"""A board of cells with a cursor, and the ways in which moves name its cells."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from string import ascii_lowercase
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from gamehost.widgets.marks import Piece, as_piece

Cell = tuple[int, int]  # its row from the top and its column, each from 0

_SQUARES = ("on #3a3a3a", "on #262626")
_RULES = "#808080 on #262626"
_CURSOR = "bold #000000 on #ffd75f"
_INKS = {"x": "#ff8787", "1": "#ff8787", "o": "#ffd75f", "2": "#ffd75f"}


def grid(
    rows: Sequence[Sequence[str | Text | None]],
    *,
    cursor: Cell | None = None,
    marked: Collection[Cell] = (),
    row_labels: Sequence[str] = (),
    column_labels: Sequence[str] = (),
    small: bool = False,
    taps: Mapping[Cell, str] | None = None,
) -> Text:
    """A board of ruled cells, each 4 columns by 2 rows, or 3 by 1 and unruled if `small`.

    `cursor` and `marked` hold (row, column), from 0 at the top left. None or "" is an empty cell.
    `taps` has the name of a tap on each cell that takes one.
    """
    pieces = [[_piece(cell) for cell in row] for row in rows]
    columns = max(map(len, pieces), default=0)
    width = max([1, *(piece.cell_len for row in pieces for piece in row)])
    margin = max((cell_len(label) + 1 for label in row_labels), default=0)
    bar = _rule("" if small else "│")

    def rule(left: str, middle: str, right: str) -> list[Text]:
        across = left + middle.join(["─" * (width + 2)] * columns) + right
        return [] if small else [Text.assemble(" " * margin, _rule(across))]

    lines = rule("┌", "┬", "┐")
    for y, row in enumerate(pieces):
        drawn = []
        for x, piece in enumerate([*row, *[Text()] * (columns - len(row))]):
            is_dark, is_cursor, is_marked = (x + y) % 2, (y, x) == cursor, (y, x) in marked
            cell = _cell(
                piece, width, _SQUARES[is_dark if small else 1], is_cursor, is_marked, small
            )
            states = " ".join(["dark"] * is_dark + ["boxed"] * is_cursor + ["marked"] * is_marked)
            drawn.append(
                as_piece(cell, Piece("cell", piece.plain, states), (taps or {}).get((y, x)))
            )
        label = f"{row_labels[y]} " if y < len(row_labels) else ""
        lines.append(Text.assemble(label.rjust(margin), bar, bar.join(drawn), bar))
        lines += rule("├", "┼", "┤") if y < len(pieces) - 1 else rule("└", "┴", "┘")
    if column_labels:
        labels = [" " * len(bar) + label.center(width + 2) for label in column_labels]
        lines.append(Text(" " * margin + "".join(labels) + " " * len(bar)))
    return Text("\n", no_wrap=True, overflow="crop").join(lines)


def _rule(lines: str) -> Text:
    return as_piece(Text(lines, _RULES), Piece("rule"))


def _piece(cell: str | Text | None) -> Text:
    """Sides are told apart by their letter or its case, and given an ink to match."""
    if isinstance(cell, Text):
        return cell
    mark = cell or ""
    ink = _INKS.get(mark.lower(), "#5fd7ff" if mark.islower() else "#ffffff")
    return Text(mark, f"bold {ink}")


def _cell(
    piece: Text, width: int, ground: str, is_cursor: bool, is_marked: bool, small: bool
) -> Text:
    left, right = "[]" if is_cursor else "()" if is_marked and piece else "  "
    shown = piece.copy() or (Text("•", "#87d787") if is_marked else Text("·" * small))
    shown.align("center", width)
    if is_cursor:
        return Text.assemble((left + shown.plain + right, _CURSOR))
    return Text.assemble(left, shown, right, style=f"#808080 {ground}")


class Naming(NamedTuple):
    """One way for moves to name cells. Labels are given the board's rows or columns."""

    pattern: str
    row_labels: Callable[[int], list[str]]
    column_labels: Callable[[int], list[str]]
    is_column_first: bool = False

    def cell(self, move: str, rows: int, columns: int) -> Cell | None:
        """The last cell that the move names, if it is on the board."""
        if not (found := re.findall(self.pattern, move.lower())):
            return None
        row, column = found[-1][::-1] if self.is_column_first else found[-1]
        try:
            return self.row_labels(rows).index(row), self.column_labels(columns).index(column)
        except ValueError:
            return None


def _letters(count: int) -> list[str]:
    return list(ascii_lowercase[:count])


def _from_0(count: int) -> list[str]:
    return [str(number) for number in range(count)]


def _from_1(count: int) -> list[str]:
    return _from_0(count + 1)[1:]


_SQUARE, _PAIR = r"([a-z])(\d+)", r"(\d+)[ ,]+(\d+)"
NAMINGS = (  # the likeliest first
    Naming(_SQUARE, lambda count: _from_1(count)[::-1], _letters, is_column_first=True),
    Naming(_SQUARE, _from_1, _letters, is_column_first=True),
    Naming(_SQUARE, _letters, _from_1),
    Naming(_PAIR, _from_0, _from_0),
    Naming(_PAIR, _from_1, _from_1),
    Naming(_PAIR, _from_0, _from_0, is_column_first=True),
    Naming(_PAIR, _from_1, _from_1, is_column_first=True),
)


class CellFinder:
    """Works out from the legal moves how a game names its cells, and keeps to it while it fits."""

    def __init__(self) -> None:
        self.naming: Naming | None = None
        self._is_settled = False

    def cells(self, board: Sequence[Sequence[str]], legal: Sequence[str]) -> dict[str, Cell]:
        """The cell of each move that names one. The naming that finds most empty cells wins."""
        size = len(board), len(board[0])

        def cells_by(naming: Naming) -> dict[str, Cell]:
            return {move: cell for move in legal if (cell := naming.cell(move, *size))}

        def merit(naming: Naming) -> tuple[int, bool]:
            cells = cells_by(naming).values()
            return len(cells), _has_repeats(cells) or not any(board[y][x] for y, x in cells)

        current = self.naming or NAMINGS[0]
        best = current if self._is_settled else max([current, *NAMINGS], key=merit)
        if not (cells := cells_by(best)):
            return _numbered(board, legal)
        self.naming = best
        self._is_settled |= _has_repeats(cells.values())
        return cells


def _has_repeats(cells: Collection[Cell]) -> bool:
    """Then pieces move, as in chess, and a cell that is taken says nothing against a naming."""
    return len(set(cells)) < len(cells)


def _numbered(board: Sequence[Sequence[str]], legal: Sequence[str]) -> dict[str, Cell]:
    """Moves that count the cells in reading order, if they name just the empty ones."""
    columns = len(board[0])
    numbers = {move: int(found[0]) for move in legal if (found := re.search(r"\d{1,4}$", move))}
    empty = {(y, x) for y, row in enumerate(board) for x, mark in enumerate(row) if not mark}
    for first in (1, 0):
        cells = {move: divmod(number - first, columns) for move, number in numbers.items()}
        if set(cells.values()) == empty:
            return cells
    return {}
