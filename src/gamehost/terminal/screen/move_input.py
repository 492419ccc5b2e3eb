"""The host's own ways to enter a move: the typed line, and the picker that follows it."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from gamehost.terminal.model.seat_feed import SeatFeed
from gamehost.terminal.screen.move_picker import STEPS, MovePicker
from gamehost.terminal.toolkit.keys import Legend, as_latin, legend
from gamehost.terminal.toolkit.typed_line import LEGEND, TypedLine
from gamehost.widgets import Screen
from gamehost.widgets.grids import Cell
from gamehost.widgets.screen import default_board, keeps_default


class MoveInput:
    """One for each seat, since the line's history may hold secret moves."""

    def __init__(self, commands: Sequence[str], is_scripted: bool) -> None:
        self.line = TypedLine()
        self.picker: MovePicker | None = None  # only for a screen with no keys of its own
        self._commands = commands
        self._is_scripted = is_scripted
        self._legal: Sequence[str] = ()
        self._is_kept_open = False  # moves with forms can only be typed
        self._is_narrowing = False  # the line was opened by typing at the picker

    def offer(self, feed: SeatFeed, legal: Sequence[str] = (), forms: Sequence[str] = ()) -> None:
        """Begin a turn, or with no `legal` end it."""
        if self._is_narrowing:
            self._is_narrowing = self.line.is_open = False
        self._legal, self.picker = legal, None
        self.line.choices = [*legal, *self._commands]
        if legal and not feed.screen_keys():
            places = feed.ask(_places)
            pieces = default_board(feed.screen).picker
            self.picker = MovePicker(legal, forms, places, pieces, self._is_scripted)
        self._is_kept_open = bool(self.picker and forms)
        if self._is_kept_open and not self.line.typed:  # table talk may be half typed
            self.line.open()

    def open(self, by_typing: bool = False, text: str = "") -> None:
        self._is_narrowing = by_typing and self.picker is not None and not self._is_kept_open
        self.line.open(text)

    def press(self, key: str) -> str | None:
        """A key for the open line. At Enter, the move that is highlighted, or else the text."""
        picker = self.picker
        if picker and self._is_narrowing:
            if key in STEPS:
                picker.step(key)
                return None
            if key == "backspace" and len(self.line.typed or "") < 2:
                key = "escape"
            elif len(key) == 1 and all(map(str.isascii, self._legal)):
                key = as_latin(key)
        text = self.line.press(key)
        if key != "enter":
            return None
        if self._is_kept_open:
            self.line.open()
        return picker.chosen or text if picker and (text or self._is_narrowing) else text

    def may_be_command(self, text: str) -> bool:
        """Q alone is no `quit` while it is picking out queens."""
        is_begun = self._is_narrowing and self.picker and self.picker.matches and len(text) == 1
        return not is_begun and text not in self._legal

    def point(self, feed: SeatFeed, move: str | None = None) -> None:
        """Bring the picker up to date with the line, or to `move`, and the default board too."""
        board = default_board(feed.screen)
        if picker := self.picker:
            picker.narrow(self.line.typed)
            picker.point_at(move)
            board.chosen, board.offered = picker.chosen, picker.matches
        elif move:
            feed.ask(_places)
            board.chosen, board.offered = move, feed.screen.legal
            if board.picker:
                board.picker.point_at(move)

    def text(self) -> Text:
        return self.line.text(with_matches=self.picker is None)

    def legend(self) -> Legend:
        if self._is_narrowing and self.picker:
            return [*legend(self.picker.keys()), ("Esc", "clear")]
        return LEGEND


def _places(screen: Screen) -> Mapping[str, list[Cell]]:
    return default_board(screen).locate(screen.legal) if keeps_default(screen, "draw") else {}
