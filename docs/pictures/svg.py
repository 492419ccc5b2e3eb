"""A terminal's screen as SVG. Lines are drawn as shapes, so they join up in any font."""

from html import escape
from itertools import groupby

import pyte

_WIDTH, _HEIGHT, _MARGIN = 9, 19, 12
_DARK, _LIGHT = ("#d8d8d8", "#161616"), ("#1c1c1c", "#ffffff")
_FONTS = "'DejaVu Sans Mono',Menlo,Consolas,monospace"
_ACROSS, _DOWN = "M0 9.5H9", "M4.5 0V19"
_CORNERS = ("M9 9.5Q4.5 9.5 4.5 14V19", "M0 9.5Q4.5 9.5 4.5 14V19")
_CORNERS_BELOW = ("M9 9.5Q4.5 9.5 4.5 5V0", "M0 9.5Q4.5 9.5 4.5 5V0")
_PATHS = dict(zip("─│╭╮╰╯═║╔╗╚╝", (_ACROSS, _DOWN, *_CORNERS, *_CORNERS_BELOW) * 2, strict=True))
_PATHS["\N{BOX DRAWINGS LIGHT DIAGONAL CROSS}"] = "M0 0L9 19M9 0L0 19"


def to_svg(screen: pyte.Screen, light: bool = False) -> str:
    ink, paper = _LIGHT if light else _DARK
    fills, marks = [], []
    for row in range(screen.lines):
        cells = [_cell(screen.buffer[row][column], ink, paper) for column in range(screen.columns)]
        y = row * _HEIGHT
        for colour, run in groupby(enumerate(cells), lambda pair: pair[1][2]):
            columns = [column for column, _ in run]
            if colour != paper:
                size = f'width="{len(columns) * _WIDTH}" height="{_HEIGHT}"'
                fills.append(f'<rect x="{columns[0] * _WIDTH}" y="{y}" {size} fill="{colour}"/>')
        marks += _marks(cells, y)
    width, height = screen.columns * _WIDTH + 2 * _MARGIN, screen.lines * _HEIGHT + 2 * _MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="{-_MARGIN} {-_MARGIN} {width} {height}" font-family="{_FONTS}" '
            'font-size="15">',
            f'<rect x="{-_MARGIN}" y="{-_MARGIN}" width="{width}" height="{height}" rx="8" '
            f'fill="{paper}"/>',
            '<g shape-rendering="crispEdges">',
            *fills,
            "</g>",
            *marks,
            "</svg>\n",
        ]
    )


def _cell(char: pyte.screens.Char, ink: str, paper: str) -> tuple[str, str, str, str]:
    """The letter, its colour, the colour behind it, and its font's attributes."""
    front = ink if char.fg == "default" else _css(char.fg)
    back = paper if char.bg == "default" else _css(char.bg)
    font = ' font-weight="bold"' * char.bold + ' font-style="italic"' * char.italics
    return (char.data, back, front, font) if char.reverse else (char.data, front, back, font)


def _marks(cells: list[tuple[str, str, str, str]], y: int) -> list[str]:
    marks = []
    letters: dict[tuple[str, str], list[tuple[int, str]]] = {}
    for column, (letter, colour, _, font) in enumerate(cells):
        x = column * _WIDTH
        if letter in _PATHS:
            stroke = f'stroke="{colour}" stroke-width="{3 if letter in "═║╔╗╚╝" else 1}"'
            place = f'transform="translate({x} {y})"'
            marks.append(f'<path d="{_PATHS[letter]}" {place} {stroke} fill="none"/>')
        elif letter.strip():
            letters.setdefault((colour, font), []).append((x, letter))
    for (colour, font), placed in letters.items():
        xs, text = " ".join(str(x) for x, _ in placed), "".join(letter for _, letter in placed)
        marks.append(f'<text x="{xs}" y="{y + 14}" fill="{colour}"{font}>{escape(text)}</text>')
    return marks


def _css(colour: str) -> str:
    """pyte gives a name for the first sixteen colours, and hex digits for the rest."""
    if set(colour) <= set("0123456789abcdef"):
        return f"#{colour}"
    return colour.removeprefix("bright").replace("brown", "olive")
