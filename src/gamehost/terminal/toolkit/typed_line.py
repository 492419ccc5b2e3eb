"""The line for typed moves, with completion and history."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from os.path import commonprefix

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from rich.text import Text

from gamehost.core.limits import MAX_MOVE_CHARS
from gamehost.core.text import printable
from gamehost.hosting.leaving import leave_if_asked
from gamehost.terminal.toolkit.display import Display
from gamehost.terminal.toolkit.frame import Frame
from gamehost.terminal.toolkit.keyboard import PASTE
from gamehost.terminal.toolkit.keys import as_latin
from gamehost.widgets.layout import ACCENT, FAINT

LEGEND = (("Enter", "play"), ("Tab", "complete"), ("↑↓", "history"), ("Esc", "back to keys"))


_EDITS: dict[str, Callable[[Buffer], object]] = {
    "left": Buffer.cursor_left,
    "right": Buffer.cursor_right,
    "home": lambda line: line.cursor_left(len(line.text)),
    "end": lambda line: line.cursor_right(len(line.text)),
    "backspace": Buffer.delete_before_cursor,
    "delete": Buffer.delete,
    "c-u": lambda line: line.delete_before_cursor(line.cursor_position),
    "c-w": lambda line: line.delete_before_cursor(
        -(line.document.find_start_of_previous_word(WORD=True) or 0)
    ),
}
_EDITS |= {"c-a": _EDITS["home"], "c-e": _EDITS["end"]}


class TypedLine:
    """Keys reach it through the same queue as the game's, so those typed ahead keep their order."""

    def __init__(self) -> None:
        self.is_open = False
        self.choices: Sequence[str] = ()
        self._buffer = Buffer()
        self._history: list[str] = []  # a Buffer loads its own only in a running Application
        self._place = 0
        self._cycle: list[str] = []

    @property
    def typed(self) -> str | None:
        return self._buffer.text if self.is_open else None

    @property
    def halves(self) -> tuple[str, str]:
        """The text before the cursor, and after it."""
        document = self._buffer.document
        return document.text_before_cursor, document.text_after_cursor

    def open(self, text: str = "") -> None:
        self.is_open = True
        self._place = len(self._history)
        self._set(text)

    def press(self, key: str) -> str | None:
        """The text, once it is entered."""
        buffer = self._buffer
        if key != "tab":
            self._cycle = []
        match key:
            case "enter":
                return self._enter(buffer.text.strip())
            case "escape":
                self.is_open = False
            case "tab":
                self._complete()
            case "up" | "down":
                step = -1 if key == "up" else 1
                self._place = min(max(self._place + step, 0), len(self._history))
                self._set([*self._history, ""][self._place])
            case _ if key in _EDITS:
                _EDITS[key](buffer)
            case _ if len(key) == 1 or key == "space" or key.startswith(PASTE):
                text = " " if key == "space" else key.removeprefix(PASTE)
                text = text if buffer.cursor_position else text.removeprefix(":")
                buffer.insert_text(text[: MAX_MOVE_CHARS + 1 - len(buffer.text)])
        return None

    def text(self, with_matches: bool = True) -> Text:
        """The line, and after it what Tab could make of it."""
        document = self._buffer.document
        before = printable(document.text_before_cursor[-60:])
        after = printable(document.text_after_cursor[:60]) or " "
        matches = (self._cycle or self._matches()) if with_matches else []
        listed = ", ".join(map(printable, matches[:3])) + (", ..." if len(matches) > 3 else "")
        return Text.assemble(
            (":", ACCENT), before, (after[0], "reverse"), after[1:], "  ", (listed, FAINT)
        )

    def _enter(self, text: str) -> str | None:
        self.is_open = False
        if text and self._history[-1:] != [text]:
            self._history.append(text)
        return text or None

    def _matches(self) -> list[str]:
        typed = self._buffer.document.text_before_cursor.lower()
        return [choice for choice in self.choices if choice.lower().startswith(typed)]

    def _complete(self) -> None:
        """Add what all the matches share. If that is nothing, go through them in turn."""
        matches = self._cycle or self._matches()
        shared = commonprefix(matches)  # noqa: RUF071
        if not self._cycle and len(shared) > self._buffer.cursor_position:
            self._set(shared)
        elif matches:
            self._set(matches[0])
            self._cycle = [*matches[1:], matches[0]]

    def _set(self, text: str) -> None:
        self._buffer.document = Document(text)


def next_key(display: Display, frame: Frame) -> str:
    """A key, on a screen that takes no moves but where `:quit` must still work."""
    line = TypedLine()
    line.choices = ["quit"]
    while True:
        shown = replace(frame, message=line.text()) if line.is_open else frame
        key = display.ask(shown) or ""
        if line.is_open:
            leave_if_asked(line.press(key) or "")
        elif as_latin(key) == ":":
            line.open()
        elif not key.startswith(PASTE):
            return key
