"""The legal moves to pick from or narrow by typing, for a screen with no keys of its own."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from gamehost.core.text import printable, quoted, words
from gamehost.terminal.toolkit.canvas import Row, rows_of
from gamehost.widgets import CardPicker, Key
from gamehost.widgets.default_board import tap_on
from gamehost.widgets.grids import Cell
from gamehost.widgets.layout import ACCENT, FAINT
from gamehost.widgets.shapes import is_card, shown_move

STEPS = ("left", "right", "up", "down", "tab", "s-tab")
_MOST_WITH_ONE_VERB = 7


class MovePicker:
    """`chosen` is the move that Enter would play. While text is typed it is only ever the move
    that the text names, or one that the arrows have been moved to."""

    def __init__(
        self,
        legal: Sequence[str],
        forms: Sequence[str],
        places: Mapping[str, list[Cell]],
        pieces: CardPicker | None,
        is_scripted: bool = False,
    ) -> None:
        """A move with a place is pointed at on the board, and not listed if it has it alone.

        With `pieces` to mark, only the moves that name just the marked ones are listed.
        """
        self._pieces = pieces
        self._is_scripted = is_scripted
        self._tapped = ""
        places = {} if pieces else places
        self._places = {move: cells[0] for move, cells in places.items() if len(cells) == 1}
        is_one_each = len(set(self._places.values())) == len(places)
        self._unlisted = set(self._places if is_one_each else ())
        self._legal = [
            *sorted(self._places, key=self._places.__getitem__),
            *(move for move in legal if move not in self._places),
        ]
        self._forms = forms
        verbs = [move.partition(" ")[0] for move in legal if " " in move]
        is_repeated = len(verbs) > _MOST_WITH_ONE_VERB and len(set(verbs)) == 1 and not forms
        self._verb = verbs[0] if is_repeated else ""  # said once, in the title
        self._widest = max(cell_len(self._listed(move)) for move in legal)
        self._columns = 1
        self._typed: str | None = None
        self.matches: Sequence[str] = self._legal
        self.chosen: str | None = self._legal[0]
        self.narrow(None)

    @cached_property
    def initials(self) -> set[str]:
        """The characters that begin a word of some move, in lower case."""
        return {word[0] for move in self._legal for word in move.lower().split()}

    def keys(self) -> list[Key]:
        if self._pieces and self._typed is None:
            # Scripts that were written before cards could be marked play by Enter alone.
            is_bare = self._is_scripted and not (self._pieces.marked or self._pieces.move)
            return [Key("enter", "", self._legal[0])] * is_bare + self._pieces.keys()
        has_rows = not self._unlisted or any(row for row, _ in self._places.values())
        return [
            Key("left right up down" if has_rows else "left right", "choose", self.step),
            Key("enter", shown_move(self.chosen or "")[:24], self.chosen or ""),
            Key("up down tab s-tab", "", self.step),
        ]

    def narrow(self, typed: str | None) -> None:
        """Follow the typed line, which is None while it is closed."""
        is_same, self._typed = typed == self._typed, typed
        if self._pieces and typed is None:
            self.matches, self.chosen = self._pieces.fitting(), self._pieces.move
            return
        if is_same:
            return
        if typed is None:
            self.matches, self.chosen = self._legal, self.chosen or self._legal[0]
            return
        sought = _spelling(typed) + " " * (typed.endswith(" ") and not typed.isspace())
        spelled = self._spellings.items()
        self.matches = [
            m for m, ways in spelled if any(f" {sought}" in f" {w} " for w in ways)
        ] or [move for move, ways in spelled if any(sought in way for way in ways)]
        self.chosen = typed.strip() if typed.strip() in self._spellings else self._named(sought)
        if self._pieces and not self.chosen:
            self._match_in_any_order(sought.split())

    def point_at(self, move: str | None) -> None:
        self.chosen = move or self.chosen
        if self._pieces and self.chosen and (move or self._typed is not None):
            self._pieces.point_at(self.chosen)

    def on_tap(self, name: str) -> str | None:
        """A tap on the default board. A second one on the same place undoes the first."""
        if self._pieces and name.isdecimal():
            return self._pieces.on_tap(name)
        if not (there := [move for move, cell in self._places.items() if tap_on(cell) == name]):
            return name
        self._tapped = "" if name == self._tapped else name
        self.matches, self.chosen = there if self._tapped else self._legal, there[0]
        return None

    def step(self, key: str) -> None:
        matches, is_back = self.matches, key in ("left", "up", "s-tab")
        if self.chosen not in matches:
            self.chosen = matches[-is_back] if matches else None
        elif key in ("up", "down") and (cell := self._above_or_below(-1 if is_back else 1)):
            self.chosen = cell
        else:
            is_by_rows = (
                key in ("up", "down") and not self._unlisted and self._columns < len(matches)
            )
            stride = (self._columns if is_by_rows else 1) * (-1 if is_back else 1)
            self.chosen = matches[(matches.index(self.chosen) + stride) % len(matches)]

    def rows(self, width: int, height: int) -> list[Row]:
        if len(self._unlisted) == len(self._legal):
            return []
        listed = [move for move in self.matches if move not in self._unlisted]
        cell = max(min(self._widest, width - 4), 1)
        columns = self._columns = max((width - 1) // (cell + 3), 1)
        page = columns * (height - 1)
        place = listed.index(self.chosen) if self.chosen in listed else 0
        count = f" ({place + 1} of {len(listed)})" if len(listed) > page else ""
        text = Text.assemble(" ", (self._title(), ACCENT), (count, FAINT), no_wrap=True)
        for number, move in enumerate(listed[place // page * page :][:page]):
            shown = set_cell_size(self._listed(move), cell)
            text.append(" " if number % columns else "\n ")
            text.append(*((f"▸{shown} ", "reverse") if move == self.chosen else (f" {shown} ", "")))
        most = len(self._legal) - len(self._unlisted)
        most = max(len(listed), 1) if self._pieces and self._typed is None else most
        steady = 1 + min(-(-most // columns), height - 1)
        return rows_of(text.append("\n" * steady), width)[:steady]  # so the board does not jump

    def what_to_mark(self) -> str:
        """Such as "Mark 3 to pass". Empty where no move takes several pieces."""
        if not (pieces := self._pieces):
            return ""
        counts = {len(places) for places in pieces.places.values()}
        verbs = {move.partition(" ")[0] for move, places in pieces.places.items() if places}
        purpose = f" to {printable(verbs.pop())}" if len(verbs) == 1 else ""
        return f"Mark {counts.pop() if len(counts) == 1 else 'some'}{purpose}"

    def _listed(self, move: str) -> str:
        return shown_move(move).removeprefix(f"{self._verb} ")

    def _title(self) -> str:
        if self._forms:
            return printable(f"Type {' or '.join(self._forms)}, or pick")
        if self._pieces and self._typed is None:
            return f"{self.what_to_mark()}, or type a move"
        if not self.matches:
            return f"No move has {quoted(self._typed, 20)}"
        if self._verb and not self._unlisted:
            return f"{printable(self._verb).capitalize()}: pick or type one"
        return "Other moves" if self._unlisted else "Your moves: pick or type one"

    def _match_in_any_order(self, sought: list[str]) -> None:
        """The last word may be only begun."""
        *whole, last = sought or [""]
        self.matches, named = [], []
        for move, ways in self._spellings.items():
            spelled = _spelling(move).split()
            begun = any(word.startswith(last) for way in ways for word in way.split())
            self.matches += [move] * (begun and Counter(whole) <= Counter(spelled))
            named += [move] * (sorted(sought) in (sorted(spelled), sorted(spelled[1:])))
        self.chosen = named[0] if len(named) == 1 else None

    @cached_property
    def _spellings(self) -> dict[str, set[str]]:
        """How each move may be typed: a ten as T or as 10."""
        return {
            move: {_spelling(move), " ".join(map(_with_ten, words(move))).lower()}
            for move in self._legal
        }

    def _named(self, sought: str) -> str | None:
        """The one move that is `sought`, with or without its verb, or lacks only some letters.

        So `e4` is never `Ne4`, nor `bid 1` ever `bid 10`. With forms, the game alone can say.
        """
        sought = sought.strip()
        if self._forms or not sought:
            return None
        rests = {
            move: [
                whole.removeprefix(sought)
                for way in self._spellings[move]
                for whole in (way, way.removeprefix(_spelling(move.partition(" ")[0])).lstrip())
                if whole.startswith(sought)
            ]
            for move in self.matches
        }
        named = [move for move in rests if any(not rest.strip("+#!") for rest in rests[move])]
        if not named and len(rests) == 1:
            named = [move for move in rests if any(rest[0].isalpha() for rest in rests[move])]
        return named[0] if len(named) == 1 else None

    def _above_or_below(self, direction: int) -> str | None:
        """The nearest move that way on a grid. At its edge, the cursor stays."""
        places = self._places
        if self.chosen not in places or not any(row for row, _ in places.values()):
            return None
        y, x = places[self.chosen]
        that_way = [m for m in self.matches if m in places and (places[m][0] - y) * direction > 0]
        return min(
            that_way,
            key=lambda move: abs(places[move][0] - y) + 3 * abs(places[move][1] - x),
            default=self.chosen,
        )


def _spelling(text: str) -> str:
    return " ".join(words(text)).lower()


def _with_ten(word: str) -> str:
    return word.replace("T", "10") if is_card(word) else word
