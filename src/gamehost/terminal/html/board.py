"""A board's rows of text as HTML: a grid with the same rows and columns, and real pieces on it."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from html import escape
from importlib.resources import files
from itertools import chain, groupby

from rich.cells import cell_len

from gamehost.terminal.html.boxes import Box, join_across, join_down
from gamehost.terminal.html.colours import background
from gamehost.terminal.html.fans import FINGER_COLUMNS, spread_fans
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
_PIECE_ROW, _SPREAD_ROW, _TAPPED_ROW = 0.85, 1.6, 2.1  # heights, where a row of text has 1


def board_css() -> str:
    """The page must define the colours `--page`, `--ink`, `--faint` and `--accent`."""
    return files(__package__).joinpath("board.css").read_text("utf-8")


def board_html(rows: Sequence[Row]) -> list[str]:
    """Parts to be joined, most of which recur from move to move. It fills its parent's box."""
    return BoardPicture(rows).html()


class BoardPicture:
    """Finds the pieces, taps and words in a board's rows."""

    def __init__(self, rows: Sequence[Row], tall: Collection[tuple[int, str]] = ()) -> None:
        """`tall` is that of the last picture, so that a row keeps its height between turns.

        It knows each row whose words take taps by its number and its first word.
        """
        self.taps: dict[str, list[Box]] = {}
        self._pieces: dict[Piece, list[Box]] = {}
        self._pills: dict[str, list[Box]] = {}  # by their colour, which is not the felt's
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
        self._placed = [(piece, box) for piece, boxes in self._pieces.items() for box in boxes]
        self._placed.sort(key=lambda pair: pair[1].left)  # a card lies over the one to its left
        self._spread = spread_fans(self._placed, chain(*self.taps.values()))

    def fits_a_finger(self, tap: str) -> bool:
        """Tiles do, since they are scaled to fill the window."""
        boxes = self.taps.get(tap, ())
        return any(self._has_tiles or box.right - box.left >= FINGER_COLUMNS for box in boxes)

    def html(self) -> list[str]:
        extent = self._extent()
        heights = self._heights()[extent.top : extent.bottom]

        def area(box: Box) -> str:
            y, x = 1 - extent.top, 1 - extent.left
            return f"grid-area:{box.top + y}/{box.left + x}/{box.bottom + y}/{box.right + x}"

        parts = [self._opening_tags(extent.right - extent.left, heights)]
        for colour, boxes in self._pills.items():
            parts += [
                f'<div class="pill" style="{area(box)};background:{colour}"></div>' for box in boxes
            ]
        for piece, box in self._placed:
            if piece.kind != "rule":
                mark = next((style for text, style in box.parts if text.strip()), None)
                parts.append(piece_html(piece, mark, area(box)))
        for y in range(len(self._words)):
            for box, classes, html in self._phrases(y):
                parts.append(f'<div class="{classes}" style="{area(box)}">{html}</div>')
        for name, boxes in self.taps.items():
            parts += [_tap_html(name, box, area(box)) for box in boxes]
        return [*parts, "</div></div>"]

    def _extent(self) -> Box:
        """Blank rows above and below are left out, and beside tiles blank columns too."""
        found = self._pieces.values(), self._pills.values(), self.taps.values()
        boxes = [box for group in chain(*found, self._words, self._lines) for box in group]
        if not boxes:
            return Box(0, self._width, 0, 1)
        lefts, rights, tops, bottoms = zip(*(box.edges for box in boxes), strict=True)
        left, right = (min(lefts), max(rights)) if self._has_tiles else (0, self._width)
        return Box(left, right, min(tops), max(bottoms))

    def _opening_tags(self, columns: int, heights: Sequence[float]) -> str:
        """Pieces are scaled so that rows of the height `--budget` would fit.

        Tiles keep their shape, and so can fill the window. Other pieces must keep their size.
        """
        budget = sum(heights) if self._has_tiles else max(len(self._words), 1) * _PIECE_ROW
        felt = f' style="--felt:{self._felt}"' if self._felt else ""
        sizes = f"--columns:{columns};--rows:{sum(heights):.2f};--budget:{budget:.2f}"
        tracks = " ".join(f"minmax(0,{height:g}fr)" for height in heights)
        return f'<div class="board"{felt}><div style="{sizes};grid-template-rows:{tracks}">'

    def _read(self, y: int, row: Row) -> None:
        pieces, taps = defaultdict[Piece, list[Box]](list), defaultdict[str, list[Box]](list)
        pills = defaultdict[str, list[Box]](list)
        x = 0
        for text, style, _ in row:
            piece, tap = marks_of(style)
            end, colour = x + cell_len(text), highlight(text, style)
            if tap:
                join_across(taps[tap], Box(x, end, y, y + 1, [(text, style)]))
            if piece:
                join_across(pieces[piece], Box(x, end, y, y + 1, [(text, style)]))
            elif colour not in ("", self._felt):
                join_across(pills[colour], Box(x, end, y, y + 1))
            for word in () if piece else _TOKEN.finditer(text):
                start = x + cell_len(text[: word.start()])
                box = Box(start, start + cell_len(word[0]), y, y + 1, [(word[0], style)])
                join_across(self._lines[y] if word[1] else self._words[y], box)
            x = end
        for piece, boxes in pieces.items():
            for box in boxes:
                join_down(self._pieces.setdefault(piece, []), box, piece.rows)
        for tap, boxes in taps.items():
            for box in boxes:
                join_down(self.taps.setdefault(tap, []), box, len(self._words))
        for colour, boxes in pills.items():
            self._pills.setdefault(colour, []).extend(boxes)

    def _heights(self) -> list[float]:
        """Cells and discs are made square, and words that take a tap tall enough for a finger."""
        blank = 0.1 if self._has_tiles else _PIECE_ROW
        heights = [
            1 if a or b else blank for a, b in zip(self._words, self._lines, strict=True)
        ] or [1]
        for y, _ in self.tall:
            heights[y] = _TAPPED_ROW
        for piece, box in self._placed:
            if piece.kind != "rule":
                height = (box.right - box.left + 0.6) / 2.2 if piece.kind in _TILES else _PIECE_ROW
                heights[box.top : box.bottom] = [round(min(height, 2), 2)] * (box.bottom - box.top)
        return [_SPREAD_ROW if y in self._spread else height for y, height in enumerate(heights)]

    def _phrases(self, y: int) -> list[tuple[Box, str, str]]:
        """Each with its class and its HTML. A figure in a style of its own ends a table's row."""
        groups: list[list[Box]] = []
        for word in self._words[y]:
            last = groups[-1][-1] if groups else None
            is_next = last and word.left == last.right + 1 and not self._is_figure(word, last)
            if is_next:
                groups[-1].append(word)
            else:
                groups.append([word])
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


def _tap_html(name: str, box: Box, area: str) -> str:
    under = box.piece
    words = under.face if under else " ".join(box.text.split())
    label = name if not words or (under and under.kind in _TILES) else words
    return (
        f'<button class="tap on-{escape(under.kind) if under else "text"}" style="{area}" '
        f'data-tap="{escape(name)}" aria-label="{escape(label)}"></button>'
    )


def _lone(word: Box) -> tuple[str, str]:
    """The classes and the HTML of a word that is part of no sentence."""
    if len(word.text) > 1 and (_NUMBER.fullmatch(word.text) or SHORT_CARD.fullmatch(word.text)):
        return "words right", "".join(span(*part) for part in word.parts)
    if word.right - word.left != len(word.text):
        return "words", "".join(span(*part) for part in word.parts)
    letters = (f"<i>{span(letter, style)}</i>" for text, style in word.parts for letter in text)
    return "letters" if len(word.text) > 1 else "words", "".join(letters)
