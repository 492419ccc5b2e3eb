"""The board of a game that draws none: seats by name, and cards, dice and grids as such."""

from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from typing import TYPE_CHECKING, Any

from rich.cells import cell_len
from rich.text import Text

from gamehost.core.game import View
from gamehost.core.text import printable
from gamehost.widgets import shapes
from gamehost.widgets.grids import Cell, CellFinder, grid
from gamehost.widgets.layout import ACCENT, FAINT, GOLD, MUTED, beside, columns, flowed, shortened
from gamehost.widgets.pieces import cards, chips, dice, fan, symbols
from gamehost.widgets.wording import Wording, differences, title

if TYPE_CHECKING:
    from gamehost.widgets.screen import Screen

_TRICKS = ("trick", "table", "played")  # fields of cards even while they are all None


class Fit(IntEnum):
    """How much is given up to fit the window. The first that fits is drawn."""

    ROOMY = 0
    SMALL_PIECES = 1
    NO_GAPS = 2
    ONLY_THE_HAND_DRAWN = 3
    ALL_IN_WORDS = 4


_RECORDS_SHOWN = (16, 12, 9, 6, 3)  # the last of a list of dicts, at each `Fit`


class DefaultBoard:
    """Draws a screen's view. The host tells it whose turn it is, and which move is pointed at."""

    def __init__(self, screen: "Screen") -> None:
        """Make it before the screen's `setup`, which may use any attribute for its own ends."""
        self._teams = vars(screen).get("teams", ())
        self.opening: View = screen.view
        self.turn: int | None = None
        self.chosen: str | None = None
        self.offered: Sequence[str] = ()  # the legal moves that fit what has been typed
        self._screen = screen
        self._finder = CellFinder()
        self._field: str | None = None  # the hand or grid that moves are picked on
        self._places: dict[str, list[Cell]] = {}

    def locate(self, legal: Sequence[str]) -> Mapping[str, list[Cell]]:
        """Where each move that names cards or a cell lies. Cards are in row 0."""
        self._field, self._places = None, {}
        for name, value in self._screen.view.items():
            places: dict[str, list[Cell]] = {}
            if self._is_per_seat(name, value):
                continue
            if hand := shapes.as_cards(value):
                for move in legal:
                    if held := [(0, hand.index(word)) for word in move.split() if word in hand]:
                        places[move] = held
            elif board := self._cells(name, value):
                places = {move: [cell] for move, cell in self._finder.cells(board, legal).items()}
            if len(places) > len(self._places):
                self._field, self._places = name, places
        return self._places

    def draw(self, width: int, height: int) -> Text:
        for fit in Fit:
            lines: list[Text] = []
            for block in self._blocks(width, fit):
                lines += [Text()] * (bool(lines) and fit < Fit.NO_GAPS) + _centred(block, width)
            if len(lines) <= height:
                break
        has_margin = self._screen.background and len(lines) < height
        return Text("\n").join([Text()] * bool(has_margin) + lines)

    def _blocks(self, width: int, fit: Fit) -> Iterator[Text]:
        screen = self._screen
        by_seat: dict[str, Sequence[Any]] = {}
        facts, pictures = [], {}
        for name, value in screen.view.items():
            if self._goes_without_saying(name, value):
                continue
            picture = self._picture(name, value, width, fit)
            if picture is not None:
                pictures[name] = picture
            elif self._is_per_seat(name, value):
                by_seat |= {} if name in _TRICKS and not any(value) else {name: value}
            else:
                facts.append(self._fact(name, self._words.value(name, value)))
        while (seats := self._seats(by_seat, width)) is None:
            name = max(by_seat, key=lambda name: len(str(by_seat[name])))
            facts.append(self._fact(name, self._words.by_seat(name, by_seat.pop(name))))
        yield from filter(None, [seats, flowed(facts, width)])
        yield from (pictures[name] for name in sorted(pictures, key=_is_own))
        others = [
            self._fact(name, self._words.value(name, value), owner=f"{who}'s ")
            for who, own in differences(screen.view, screen.names, screen.revealed)
            for name, value in own.items()
        ]
        yield from filter(None, [flowed(others, width)])

    def _seats(self, by_seat: Mapping[str, Sequence[Any]], width: int) -> Text | None:
        """A row for each seat, with partners together. None if the columns are too wide."""
        screen = self._screen
        if len(screen.names) < 2:
            return Text()
        rows = []
        for side in self._teams or [[seat] for seat in range(len(screen.names))]:
            brackets = ["┌", *"│" * (len(side) - 2), "└"] if len(side) > 1 else [""]
            for seat, bracket in zip(side, brackets, strict=True):
                mark = ("▸" if seat == self.turn else " ", self._accent)
                name = (printable(screen.names[seat]), "bold" if seat == screen.seat else "")
                entries = [self._entry(field, values[seat]) for field, values in by_seat.items()]
                rows.append([Text.assemble((bracket, self._faint), mark, name), *entries])
        if not by_seat and not self._teams:
            return flowed([row[0] for row in rows], width)
        headings = [Text(), *(Text(title(field), self._faint) for field in by_seat)]
        return columns([headings, *rows] if by_seat else rows, width if by_seat else None)

    def _entry(self, name: str, value: Any) -> Text:
        is_blank = value is None or value == []
        return self._chips("-" if is_blank else self._words.value(name, value, nested=True))

    def _picture(self, name: str, value: Any, width: int, fit: Fit) -> Text | None:
        """None for a field that goes into words, or into the table of seats."""
        is_drawn = fit < (Fit.ALL_IN_WORDS if _is_own(name) else Fit.ONLY_THE_HAND_DRAWN)
        small = fit >= Fit.SMALL_PIECES
        if self._is_per_seat(name, value):
            is_trick = shapes.as_cards(value) or (name in _TRICKS and not any(value))
            return (
                self._trick(list(enumerate(value)), width, small) if is_trick and is_drawn else None
            )
        if plays := shapes.as_plays(value, len(self._screen.names)):
            return self._trick(plays, width, small) if is_drawn else self._plays(name, plays, width)
        if hand := shapes.as_cards(value):
            return self._hand(name, hand, width, small) if is_drawn or name == self._field else None
        if (faces := shapes.as_dice(name, value)) and len(faces) * 8 <= width + 1:
            return self._titled(name, dice(faces, small=True), width) if is_drawn else None
        if board := self._cells(name, value):
            return self._grid(name, board, width, small)
        if heaps := shapes.as_heaps(name, value):
            return self._heaps(heaps, small)
        if lines := shapes.text_lines(name, value):
            heading = [] if name == "text" else [Text(f"{title(name)}:", self._accent)]
            return Text("\n").join([*heading, *(flowed([Text(line)], width) for line in lines)])
        return self._records(value, width, _RECORDS_SHOWN[fit])

    def _trick(self, plays: Sequence[tuple[int, Any]], width: int, small: bool) -> Text:
        room = min((width + 1) // len(plays) - 1, 10)
        small = small or room < 7
        places = []
        for seat, card in plays:
            name = Text(shortened(printable(self._screen.names[seat]), room))
            face = cards([card or ""], small=small) if room >= 5 else self._entry("", card)
            lines = [*_centred(face, room), *_centred(name, room)]
            places.append(beside(Text("\n").join([*lines[:-1], _padded(lines[-1], room)])))
        return beside(*places)

    def _plays(self, name: str, plays: Sequence[tuple[int, str]], width: int) -> Text:
        told = ", ".join(f"{self._screen.names[seat]} {symbols(card)}" for seat, card in plays)
        return flowed([self._fact(name, told)], width)

    def _hand(self, name: str, hand: Sequence[str | None], width: int, small: bool) -> Text:
        chosen, offered = ({x for _, x in cells} for cells in self._pointed(name))
        dimmed = set(range(len(hand))) - offered if offered else set()
        if not _is_own(name) and name != self._field and len(hand) * 6 <= width:
            small = small or len(hand) * 8 > width
            return self._titled(name, cards(hand, small=small), width)
        if (fanned := fan(hand, width, chosen, dimmed)) is None:
            words = [
                Text(f"[{symbols(card)}]" if place in chosen else symbols(card))
                for place, card in enumerate(hand)
                if card
            ]
            return self._chips(flowed([Text(f"{title(name)}:", self._accent), *words], width, 1))
        return fanned if _is_own(name) else self._titled(name, fanned, width)

    def _grid(self, name: str, board: shapes.Cells, width: int, small: bool) -> Text:
        chosen, offered = self._pointed(name)
        naming, rows, across = self._finder.naming, len(board), len(board[0])
        is_narrowed = len(self.offered) < len(self._places)
        is_any_empty = len(offered) == sum(not mark for row in board for mark in row)
        widest = max(len(mark) or 1 for row in board for mark in row)
        if across * (widest + 2) + 3 > width:
            return Text("\n").join(_squeezed(row, y, chosen) for y, row in enumerate(board))
        return grid(
            board,
            cursor=min(chosen, default=None),
            marked=offered if is_narrowed or (self._is_one_each() and not is_any_empty) else (),
            row_labels=naming.row_labels(rows) if naming else (),
            column_labels=naming.column_labels(across) if naming else (),
            small=small or across * (widest + 3) + 4 > width,
        )

    def _heaps(self, heaps: Mapping[str, int], small: bool) -> Text:
        most = max([*heaps.values(), *shapes.as_heaps("heaps", self.opening.get("heaps")).values()])
        rows = [
            Text.assemble((f"{heap}  ", self._accent), ("● " * size).ljust(2 * most), f" {size}")
            for heap, size in heaps.items()
        ]
        return Text("\n" if small else "\n\n").join(rows)

    def _records(self, value: Any, width: int, shown: int) -> Text | None:
        """A list of dicts, as a table of its last rows."""
        if not (shapes.is_list(value) and value and all(isinstance(r, Mapping) for r in value)):
            return None
        last = value[-shown:]
        fields = list(dict.fromkeys(field for record in last for field in record))
        rows = [[self._entry(field, record.get(field)) for field in fields] for record in last]
        table = columns([[Text(title(field), self._faint) for field in fields], *rows], width)
        lines = [flowed([self._entry("", record)], width) for record in last]
        earlier = [Text(f"({len(value) - shown} earlier)", self._faint)] * (len(value) > shown)
        return Text("\n").join([*earlier, *([table] if table else lines)])

    def _pointed(self, name: str) -> tuple[set[Cell], set[Cell]]:
        """In this field, the places of the chosen move, and of all that are on offer."""
        places = self._places if name == self._field and self._screen.legal else {}
        offered = {cell for move in self.offered for cell in places.get(move, ())}
        return set(places.get(self.chosen or "", ())), offered

    def _is_one_each(self) -> bool:
        return len({cells[0] for cells in self._places.values()}) == len(self._places)

    def _titled(self, name: str, picture: Text, width: int) -> Text:
        heading = Text(title(name), self._faint)
        both = beside(Text.assemble("\n", heading), picture, gap=2)
        return both if _width(both) <= width else Text("\n").join([heading, picture])

    def _fact(self, name: str, words: str, owner: str = "") -> Text:
        heading = owner + title(name).lower() if owner else title(name)
        return Text.assemble((f"{heading}:", self._accent), " ", self._chips(words))

    def _chips(self, text: str | Text) -> Text:
        return chips(text, bare=not self._screen.background)

    def _goes_without_saying(self, name: str, value: Any) -> bool:
        """Whose view and whose turn it is are marked among the seats."""
        if name in ("seat", "you"):
            return bool(value == self._screen.seat)
        return name in ("turn", "to_move") and value == self.turn

    def _is_per_seat(self, name: str, value: Any) -> bool:
        return shapes.is_per_seat(name, value, self.opening, len(self._screen.names))

    def _cells(self, name: str, value: Any) -> shapes.Cells:
        return shapes.as_cells(name, value, self.opening.get(name))

    @property
    def _words(self) -> Wording:
        return Wording(self._screen.names, symbols)

    @property
    def _accent(self) -> str:
        return GOLD if self._screen.background else ACCENT

    @property
    def _faint(self) -> str:
        return MUTED if self._screen.background else FAINT


def _is_own(name: str) -> bool:
    """The seat's own cards or dice, which lie nearest to it."""
    return name == "hand" or str(name).startswith(("my_", "your_"))


def _squeezed(row: Sequence[str], y: int, chosen: set[Cell]) -> Text:
    """A row of a board that is too wide for `grid`."""
    cells = [
        (f"▸{mark or '·'}", "reverse") if (y, x) in chosen else f" {mark or '·'}"
        for x, mark in enumerate(row)
    ]
    return Text.assemble(*cells)


def _width(block: Text) -> int:
    return max(map(cell_len, block.plain.split("\n")))


def _centred(block: Text, width: int) -> list[Text]:
    margin = " " * ((width - _width(block)) // 2)
    return [Text.assemble(margin, line) for line in block.split(allow_blank=True)]


def _padded(line: Text, width: int) -> Text:
    return Text.assemble(line, " " * (width - line.cell_len))
