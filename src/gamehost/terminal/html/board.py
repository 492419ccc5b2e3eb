"""A board's rows of text as HTML: a grid with the same rows and columns, and real pieces on it."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from html import escape
from importlib.resources import files
from itertools import groupby

from rich.cells import cell_len
from rich.style import Style

from gamehost.terminal.html.colours import background
from gamehost.terminal.html.pieces import piece_html
from gamehost.terminal.html.text import highlight, span
from gamehost.terminal.toolkit.canvas import Row
from gamehost.widgets.marks import Piece, marks_of
from gamehost.widgets.pieces import SHORT_CARD

# Words may have a proportional font. Anything else may be a drawing, and keeps its columns.
_WORDS = re.compile(r"[A-Za-z][aeiuy]|[AEIOUaeiuy][a-z]|[^\Wxo\d]o|o[^\Wxo\d]|[^\W -~]{2}")
_NUMBER = re.compile(r"[-+$]{0,2}\d{1,4}([,.]\d+)*%?")
_LINES = "─-▟▸"
_TOKEN = re.compile(rf"([{_LINES}]+)|[^\s{_LINES}]+")
_TILES = ("cell", "disc")
_PIECE_ROW, _TAPPED_ROW = 0.85, 2.0  # heights, where a row of text has 1


@dataclass
class Box:
    """Cells of the grid, and the text in them."""

    left: int
    right: int
    top: int
    bottom: int
    parts: list[tuple[str, Style | None]] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.parts)

    @property
    def piece(self) -> Piece | None:
        return next(filter(None, (marks_of(style)[0] for _, style in self.parts)), None)


def board_css() -> str:
    """The page must define the colours `--page`, `--ink`, `--faint` and `--accent`."""
    return files(__package__).joinpath("board.css").read_text("utf-8")


def board_html(rows: Sequence[Row]) -> list[str]:
    """Parts to be joined, most of which recur from move to move. It fills its parent's box."""
    return BoardPicture(rows).html()


class BoardPicture:
    """Finds the pieces, taps and words in a board's rows."""

    def __init__(self, rows: Sequence[Row], tall: Collection[tuple[int, str]] = ()) -> None:
        """`tall` is that of the last picture, so that a row keeps its height between turns."""
        self.taps: dict[str, list[Box]] = {}
        self._pieces: dict[Piece, list[Box]] = {}
        self._grounds: dict[str, list[Box]] = {}
        self._words: list[list[Box]] = [[] for _ in rows]
        self._lines: list[list[Box]] = [[] for _ in rows]  # and arrows: they stay in place
        self._width = sum(part.cell_length for part in rows[0]) if rows else 1
        edges = Counter(background(part.style) for row in rows for part in row[:1] + row[-1:])
        self._felt = max(edges, key=edges.__getitem__, default="")
        for y, row in enumerate(rows):
            self._read(y, row)
        self._has_tiles = any(piece.kind in _TILES for piece in self._pieces)
        tapped = {box.top for boxes in self.taps.values() for box in boxes if not box.piece}
        openings = {(y, words[0].text) for y, words in enumerate(self._words) if words}
        self.tall = {row for row in openings if row in tall or row[0] in tapped}

    def html(self) -> list[str]:
        pieces = [(piece, box) for piece, boxes in self._pieces.items() for box in boxes]
        boxes = [
            *(box for _, box in pieces),
            *(box for row in self._words + self._lines for box in row),
        ]
        top, bottom = (
            min((b.top for b in boxes), default=0),
            max((b.bottom for b in boxes), default=1),
        )
        left, right = 0, self._width
        heights = self._heights(pieces)[top:bottom]
        budget = max(len(self._words), 1) * _PIECE_ROW  # steady, so that pieces keep their size
        if self._has_tiles:  # such a board keeps its shape, so it can fill the window
            left, right = min(box.left for box in boxes), max(box.right for box in boxes)
            budget = sum(heights)

        def area(box: Box) -> str:
            y, x = max(box.top - top, 0) + 1, max(box.left - left, 0) + 1
            end_y, end_x = min(box.bottom, bottom) - top + 1, min(box.right, right) - left + 1
            return f"grid-area:{y}/{x}/{end_y}/{end_x}"

        felt = f' style="--felt:{self._felt}"' if self._felt else ""
        sizes = f"--columns:{right - left};--rows:{sum(heights):.2f};--budget:{budget:.2f}"
        tracks = " ".join(f"minmax(0,{height:g}fr)" for height in heights)
        parts = [f'<div class="board"{felt}><div style="{sizes};grid-template-rows:{tracks}">']
        for colour, runs in self._grounds.items():
            parts += [
                f'<div class="pill" style="{area(b)};background:{colour}"></div>' for b in runs
            ]
        for piece, box in sorted(pieces, key=lambda pair: pair[1].left):
            mark = next((style for text, style in box.parts if text.strip()), None)
            parts += [piece_html(piece, mark, area(box))] * (piece.kind != "rule")
        for y in range(top, min(bottom, len(self._words))):
            parts += [
                f'<div class="{k}" style="{area(b)}">{html}</div>'
                for b, k, html in self._phrases(y)
            ]
        for name, box in ((name, box) for name, boxes in self.taps.items() for box in boxes):
            under = box.piece
            words = under.face if under else " ".join(box.text.split())
            label = escape(name if not words or (under and under.kind in _TILES) else words)
            kind = f"on-{escape(under.kind)}" if under else "on-text"
            parts.append(
                f'<button class="tap {kind}" style="{area(box)}" data-tap="{escape(name)}" '
                f'aria-label="{label}"></button>'
            )
        return [*parts, "</div></div>"]

    def _read(self, y: int, row: Row) -> None:
        x, words = 0, self._words[y]
        runs: dict[tuple[str, Piece | str], list[Box]] = {}
        for text, style, _ in row:
            piece, tap = marks_of(style)
            end, colour = x + cell_len(text), highlight(text, style)
            is_pill = not piece and colour not in ("", self._felt)
            for kind, key in (("piece", piece), ("tap", tap), ("ground", is_pill and colour)):
                if key:
                    _extend(
                        runs.setdefault((kind, key), []), Box(x, end, y, y + 1, [(text, style)])
                    )
            for word in () if piece else _TOKEN.finditer(text):
                start = x + cell_len(text[: word.start()])
                box = Box(start, start + cell_len(word[0]), y, y + 1, [(word[0], style)])
                _extend(self._lines[y] if word[1] else words, box)
            x = end
        for (kind, key), boxes in runs.items():
            for box in boxes:
                if isinstance(key, Piece):
                    _stack(self._pieces.setdefault(key, []), box, key.rows)
                elif kind == "tap":
                    _stack(self.taps.setdefault(key, []), box, len(self._words))
                else:
                    self._grounds.setdefault(key, []).append(box)

    def _heights(self, pieces: Sequence[tuple[Piece, Box]]) -> list[float]:
        """Cells and discs are made square, and words that take a tap tall enough for a finger."""
        blank = 0.1 if self._has_tiles else _PIECE_ROW
        heights = [
            1 if a or b else blank for a, b in zip(self._words, self._lines, strict=True)
        ] or [1]
        for y, _ in self.tall:
            heights[y] = _TAPPED_ROW
        for piece, box in pieces:
            if piece.kind != "rule":
                height = (box.right - box.left + 0.6) / 2.2 if piece.kind in _TILES else _PIECE_ROW
                heights[box.top : box.bottom] = [round(min(height, 2), 2)] * (box.bottom - box.top)
        return heights

    def _phrases(self, y: int) -> list[tuple[Box, str, str]]:
        """Each with its class and its HTML. A figure in a style of its own ends a table's row."""
        groups: list[list[Box]] = []
        for word in self._words[y]:
            last = groups[-1][-1] if groups else None
            is_next = last and word.left == last.right + 1 and not self._is_figure(word, last)
            groups[-1].append(word) if is_next else groups.append([word])
        phrases = [(lines, *_lone(lines)) for lines in self._lines[y]]
        for group in groups:
            text = " ".join(word.text for word in group)
            may_be_drawing = not (
                self._pieces or " " in text or text.istitle() or re.search(r"\w{3}[.:]$", text)
            )
            if may_be_drawing or not _WORDS.search(text):
                phrases += [(word, *_lone(word)) for word in group]
                continue
            box = Box(group[0].left, group[-1].right, y, y + 1)
            parts = [part for word in group for part in [*word.parts, (" ", word.parts[-1][1])]]
            styled = groupby(parts[:-1], key=lambda part: part[1])
            html = "".join(span("".join(text for text, _ in run), style) for style, run in styled)
            is_listed = self._is_listed(box, text[0].isdigit())
            phrases.append((box, "words left" if is_listed else "words", f"<span>{html}</span>"))
        return phrases

    def _is_figure(self, word: Box, before: Box) -> bool:
        is_set_off = word.parts[0][1] != before.parts[-1][1] and _NUMBER.fullmatch(word.text)
        return bool(is_set_off) and any(other.right == word.right for other in self._near(word))

    def _is_listed(self, box: Box, is_numbered: bool) -> bool:
        is_centred = box.left > 1 and abs(box.left + box.right - self._width) < 2
        return not is_centred and (is_numbered or any(b.left == box.left for b in self._near(box)))

    def _near(self, box: Box) -> list[Box]:
        """The words of the rows above and below, past one that is blank."""
        sides = self._words[: box.top][:-3:-1], self._words[box.top + 1 : box.top + 3]
        return [other for rows in sides for other in next(filter(None, rows), [])]


def _lone(word: Box) -> tuple[str, str]:
    if len(word.text) > 1 and (_NUMBER.fullmatch(word.text) or SHORT_CARD.fullmatch(word.text)):
        return "words right", "".join(span(*part) for part in word.parts)
    if word.right - word.left != len(word.text):
        return "words", "".join(span(*part) for part in word.parts)
    letters = (f"<i>{span(letter, style)}</i>" for text, style in word.parts for letter in text)
    return "letters" if len(word.text) > 1 else "words", "".join(letters)


def _extend(boxes: list[Box], box: Box) -> None:
    """Add a box to a row's, joined to the last if they touch."""
    if boxes and boxes[-1].right == box.left:
        boxes[-1].right = box.right
        boxes[-1].parts += box.parts
    else:
        boxes.append(box)


def _stack(boxes: list[Box], box: Box, most_rows: int) -> None:
    """Add a box, joined to one just above it unless that is already whole."""
    for above in boxes:
        is_level = above.left < box.right and box.left < above.right
        if is_level and box.top - above.bottom < 2 and box.bottom - above.top <= most_rows:
            above.left, above.right = min(above.left, box.left), max(above.right, box.right)
            above.bottom = box.bottom
            above.parts += box.parts
            return
    boxes.append(box)
