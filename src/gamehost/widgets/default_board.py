"""The board of a game that draws none: seats by name, and cards, dice and grids as such."""

from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from typing import TYPE_CHECKING, Any

from rich.text import Text

from gamehost.core.game import Game, View
from gamehost.core.parts import traits_of
from gamehost.core.text import printable
from gamehost.widgets import shapes
from gamehost.widgets.declared import declared_view, is_declared
from gamehost.widgets.grids import Cell, CellFinder, grid
from gamehost.widgets.layout import (
    ACCENT,
    FAINT,
    GOLD,
    MUTED,
    beside,
    centred,
    columns,
    flowed,
    width_of,
)
from gamehost.widgets.picking import CardPicker
from gamehost.widgets.pieces import cards, chips, dice, fan, symbols, trick
from gamehost.widgets.wording import Wording, differences, title

if TYPE_CHECKING:
    from gamehost.widgets.screen import Screen

_TRICKS = ("trick", "table", "played")  # fields of cards even while they are all None
_UNTITLED = ("board", "grid", "cells", "squares", "map", "text")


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

    def __init__(self, screen: "Screen", game: type[Game]) -> None:
        self._teams = vars(screen).get("teams", ())
        self.game = game
        self.opening: View = screen.view
        self.turn: int | None = None
        self.chosen: str | None = None
        self.offered: Sequence[str] = ()  # the legal moves that fit what has been typed
        self.picker: CardPicker | None = None  # where moves name several cards or dice
        self.round_scores: dict[str, list[str]] = {}  # shown alone, while a round has just ended
        self._round_began = self.opening
        self._screen = screen
        self._finder = CellFinder()
        self._field: str | None = None  # the hand, dice or grid that moves are picked on
        self._places: dict[str, list[Cell]] = {}

    def locate(self, legal: Sequence[str]) -> Mapping[str, list[Cell]]:
        """Where each move that names cards, dice or a cell lies. Cards and dice are in row 0."""
        self._field, self._places, self.picker = None, {}, None
        for name, value in self._view.items():
            places: dict[str, list[Cell]] = {}
            if self._is_per_seat(name, value) or is_declared(name, "as is"):
                continue
            faces = shapes.dice_words(shapes.as_dice(name, value), legal)
            picker = CardPicker(shapes.as_cards(value) or faces, legal)
            if shapes.as_cards(value) or picker.takes_several:
                places = {m: [(0, x) for x in xs] for m, xs in picker.places.items() if xs}
            elif board := self._cells(name, value):
                places = {move: [cell] for move, cell in self._finder.cells(board, legal).items()}
            if len(places) > len(self._places):
                self._field, self._places = name, places
                self.picker = picker if picker.takes_several else None
        return self._places

    def end_round(self, view: View) -> list[str]:
        """Show each seat's numbers that the round has changed, and give them in words.

        They come from the next round's `view`, since a game's scores may be secret.
        """
        before, self._round_began = self._round_began, view
        for name, now in declared_view(self.game, view).items():
            was: Any = before.get(name)
            is_changed = now != was and all(self._is_per_seat(name, each) for each in (now, was))
            if is_changed and all(type(number) in (int, float) for number in [*now, *was]):
                pairs = zip(now, was, strict=True)
                self.round_scores[name] = [f"{a:,.10g} ({a - b:+,.10g})" for a, b in pairs]
        return [
            f"{title(name)}: {self._words.by_seat('', scores)}."
            for name, scores in self.round_scores.items()
        ]

    def summary(self) -> str:
        screen = self._screen
        words = Wording(screen.names, lambda *cards: " ".join(cards), self.opening)
        seen = [f"{who} sees:\n{words.summary(own)}" for who, own in self._others()]
        return "\n".join([words.summary(self._view), *seen, *self._goal()])

    def draw(self, width: int, height: int) -> Text:
        for fit in Fit:
            lines: list[Text] = []
            for block in self._blocks(width, fit):
                lines += [Text()] * (bool(lines) and fit < Fit.NO_GAPS) + centred(block, width)
            if len(lines) <= height:
                break
        has_margin = self._screen.background and len(lines) < height
        return Text("\n").join([Text()] * bool(has_margin) + lines)

    def _blocks(self, width: int, fit: Fit) -> Iterator[Text]:
        if self.round_scores:
            yield Text("The round is over", self._accent)
        by_seat: dict[str, Sequence[Any]] = {}
        facts, pictures = [], {}
        for name, value in (self.round_scores or self._view).items():
            if self._goes_without_saying(name, value):
                continue
            picture = self._picture(name, value, width, fit)
            if picture is not None:
                pictures[name] = picture
            elif self._is_per_seat(name, value):
                by_seat |= {} if name in _TRICKS and not any(value) else {name: value}
            elif value is not None:
                facts.append(self._fact(name, self._words.value(name, value)))
        while (seats := self._seats(by_seat, width)) is None:
            name = max(by_seat, key=lambda name: len(str(by_seat[name])))
            facts.append(self._fact(name, self._words.by_seat(name, by_seat.pop(name))))
        facts += [Text(goal, self._faint) for goal in self._goal()]
        yield from filter(None, [seats, flowed(facts, width)])
        yield from (pictures[name] for name in sorted(pictures, key=_is_own))
        others = [
            self._fact(name, self._words.value(name, value), owner=f"{who}'s ")
            for who, own in ([] if self.round_scores else self._others())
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
                mark = ("▸" if seat == self.turn and not self.round_scores else " ", self._accent)
                name = (printable(screen.names[seat]), "bold" if seat == screen.seat else "")
                is_partner = screen.seat in side and seat != screen.seat and not screen.revealed
                who = Text.assemble(mark, name, (" partner" * is_partner, self._faint))
                entries = [self._entry(field, values[seat]) for field, values in by_seat.items()]
                rows.append([Text.assemble((bracket, self._faint), who), *entries])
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
        if is_declared(name, "as is"):
            return None
        if self._is_per_seat(name, value):
            is_trick = shapes.as_cards(value) or (name in _TRICKS and not any(value))
            return (
                self._trick(list(enumerate(value)), width, small) if is_trick and is_drawn else None
            )
        if plays := shapes.as_plays(name, value, len(self._screen.names)):
            return self._trick(plays, width, small) if is_drawn else None
        if hand := shapes.as_cards(value):
            is_drawn &= not small or len(hand) > 1 or _is_own(name)
            return self._hand(name, hand, width, small) if is_drawn or name == self._field else None
        if (faces := shapes.as_dice(name, value)) and len(faces) * 8 <= width + 1:
            return self._dice(name, faces, width) if is_drawn or name == self._field else None
        if board := self._cells(name, value):
            drawn = self._grid(name, board, width, small)
            return drawn if name in _UNTITLED else self._titled(name, drawn, width)
        if heaps := shapes.as_heaps(name, value):
            return self._heaps(heaps, small)
        if lines := shapes.text_lines(name, value):
            heading = [] if name == "text" else [Text(f"{title(name)}:", self._accent)]
            return Text("\n").join([*heading, *(flowed([Text(line)], width) for line in lines)])
        return self._records(name, value, width, _RECORDS_SHOWN[fit])

    def _trick(self, plays: Sequence[tuple[int, Any]], width: int, small: bool) -> Text:
        names = [self._screen.names[seat] for seat, _ in plays]
        return trick([card for _, card in plays], names, width, small=small)

    def _hand(self, name: str, hand: Sequence[str | None], width: int, small: bool) -> Text:
        if not _is_own(name) and name != self._field and len(hand) * 6 <= width:
            small = small or len(hand) * 8 > width
            return self._titled(name, cards(hand, small=small), width)
        if self.picker and self._is_live(name):
            fanned = self.picker.draw(width)
        else:
            chosen, offered = ({x for _, x in cells} for cells in self._pointed(name))
            dimmed = set(range(len(hand))) - offered if offered else set()
            taps = [*map(self._taps(name).get, ((0, x) for x in range(len(hand))))]
            fanned = fan(hand, width, raised=chosen, dimmed=dimmed, taps=taps)
        return fanned if _is_own(name) else self._titled(name, fanned, width)

    def _dice(self, name: str, faces: Sequence[int], width: int) -> Text:
        if not (self.picker and self._is_live(name)):
            return self._titled(name, dice(faces, small=True), width)
        marked, places = self.picker.marked, range(len(faces))
        labels = ["▲" * (x == self.picker.cursor) + "marked" * (x in marked) for x in places]
        row = dice(faces, off=marked, labels=labels, small=True, taps=[*map(str, places)])
        return self._titled(name, row, width)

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
            taps=self._taps(name),
        )

    def _heaps(self, heaps: Mapping[str, int], small: bool) -> Text:
        most = max([*heaps.values(), *shapes.as_heaps("heaps", self.opening.get("heaps")).values()])
        rows = [
            Text.assemble((f"{heap}  ", self._accent), ("● " * size).ljust(2 * most), f" {size}")
            for heap, size in heaps.items()
        ]
        return Text("\n" if small else "\n\n").join(rows)

    def _records(self, name: str, value: Any, width: int, shown: int) -> Text | None:
        """A list of dicts, as a table of its last rows."""
        if not shapes.is_list(value) or not all(isinstance(record, Mapping) for record in value):
            return None
        last = value[-shown:]
        fields = list(dict.fromkeys(field for record in last for field in record))
        if not fields:
            return None
        if all(str(field).isdecimal() for field in fields):
            fields.sort(key=int)
        rows = [[self._entry(field, record.get(field)) for field in fields] for record in last]
        table = columns([[Text(title(field), self._faint) for field in fields], *rows], width)
        lines = [flowed([self._entry("", record)], width) for record in last]
        heading = title(name) + f" ({len(value) - shown} earlier)" * (len(value) > shown)
        return Text("\n").join([Text(heading, self._faint), *([table] if table else lines)])

    def _pointed(self, name: str) -> tuple[set[Cell], set[Cell]]:
        """In this field, the places of the chosen move, and of all that are on offer."""
        places = self._places if self._is_live(name) else {}
        offered = {cell for move in self.offered for cell in places.get(move, ())}
        return set(places.get(self.chosen or "", ())), offered

    def _taps(self, name: str) -> dict[Cell, str]:
        """A place that is one whole move plays it. Any other narrows the moves on offer."""
        naming: dict[Cell, list[str]] = {}
        for move, cells in self._places.items() if self._is_live(name) else ():
            naming.setdefault(cells[0], []).append(move)
        return {at: moves[0] if len(moves) == 1 else tap_on(at) for at, moves in naming.items()}

    def _is_live(self, name: str) -> bool:
        return name == self._field and bool(self._screen.legal)

    def _others(self) -> Iterator[tuple[str, View]]:
        revealed = [declared_view(self.game, view) for view in self._screen.revealed]
        return differences(self._screen.view, self._screen.names, revealed)

    def _goal(self) -> list[str]:
        return ["Lowest score wins"] * traits_of(self.game).low_wins

    def _is_one_each(self) -> bool:
        return len({cells[0] for cells in self._places.values()}) == len(self._places)

    def _titled(self, name: str, picture: Text, width: int) -> Text:
        heading = Text(title(name), self._faint)
        both = beside(Text.assemble("\n", heading), picture, gap=2)
        return both if width_of(both) <= width else Text("\n").join([heading, picture])

    def _fact(self, name: str, words: str, owner: str = "") -> Text:
        heading = owner + title(name).lower() if owner else title(name)
        return Text.assemble((f"{heading}:", self._accent), " ", self._chips(words))

    def _chips(self, text: str | Text) -> Text:
        return chips(text, bare=not self._screen.background)

    def _goes_without_saying(self, name: str, value: Any) -> bool:
        """Whose view and whose turn it is are marked among the seats."""
        if name in shapes.OWN_SEAT_FIELDS:
            return bool(value == self._screen.seat)
        return name in ("turn", "to_move") and value == self.turn

    def _is_per_seat(self, name: str, value: Any) -> bool:
        return shapes.is_per_seat(name, value, self.opening, len(self._screen.names))

    def _cells(self, name: str, value: Any) -> shapes.Cells:
        return shapes.as_cells(name, value, self.opening.get(name))

    @property
    def _words(self) -> Wording:
        return Wording(self._screen.names, symbols, self.opening)

    @property
    def _view(self) -> View:
        view: View = declared_view(self.game, self._screen.view)
        return view

    @property
    def _accent(self) -> str:
        return GOLD if self._screen.background else ACCENT

    @property
    def _faint(self) -> str:
        return MUTED if self._screen.background else FAINT


def tap_on(cell: Cell) -> str:
    return f"at {cell}"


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
