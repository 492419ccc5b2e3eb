"""The line for typed moves, with completion and history."""

from collections.abc import Sequence
from dataclasses import replace
from os.path import commonprefix

from rich.text import Text

from gamehost.core.limits import MAX_MOVE_CHARS
from gamehost.core.text import printable
from gamehost.terminal.signals import leave_if_asked
from gamehost.terminal.toolkit.display import Display
from gamehost.terminal.toolkit.frame import Frame
from gamehost.widgets.layout import ACCENT, FAINT

LEGEND = (("Enter", "play"), ("Tab", "complete"), ("↑↓", "history"), ("Esc", "back to keys"))


class TypedLine:
    """Keys reach it through the same queue as the game's, so those typed ahead keep their order."""

    def __init__(self) -> None:
        self.is_open = False
        self.choices: Sequence[str] = ()
        self._history: list[str] = []
        self._place = 0
        self._before = self._after = ""  # the text on each side of the cursor
        self._cycle: list[str] = []

    def open(self) -> None:
        self.is_open = True
        self._place = len(self._history)
        self._set("")

    def press(self, key: str) -> str | None:
        """The text, once it is entered."""
        before, after = self._before, self._after
        if key != "tab":
            self._cycle = []
        match key:
            case "enter":
                return self._enter((before + after).strip())
            case "escape":
                self.is_open = False
            case "tab":
                self._complete()
            case "up" | "down":
                step = -1 if key == "up" else 1
                self._place = min(max(self._place + step, 0), len(self._history))
                self._set([*self._history, ""][self._place])
            case "left" | "right" | "home" | "end" | "c-a" | "c-e":
                places = {"left": len(before) - 1, "right": len(before) + 1, "home": 0, "c-a": 0}
                cursor = max(places.get(key, MAX_MOVE_CHARS + 1), 0)
                self._set((before + after)[:cursor], (before + after)[cursor:])
            case "backspace":
                self._set(before[:-1], after)
            case "delete":
                self._set(before, after[1:])
            case "c-u":
                self._set("", after)
            case "c-w":
                self._set(before[: before.rstrip().rfind(" ") + 1], after)
            case _ if len(key) == 1 or key == "space":
                if (before or key != ":") and len(before + after) <= MAX_MOVE_CHARS:
                    self._set(before + (" " if key == "space" else key), after)
        return None

    def text(self) -> Text:
        """The line, and after it what Tab could make of it."""
        before, after = printable(self._before[-60:]), printable(self._after[:60]) or " "
        matches = self._cycle or self._matches()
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
        typed = self._before.lower()
        return [choice for choice in self.choices if choice.lower().startswith(typed)]

    def _complete(self) -> None:
        """Add what all the matches share. If that is nothing, go through them in turn."""
        matches = self._cycle or self._matches()
        shared = commonprefix(matches)  # noqa: RUF071
        if not self._cycle and len(shared) > len(self._before):
            self._set(shared)
        elif matches:
            self._set(matches[0])
            self._cycle = [*matches[1:], matches[0]]

    def _set(self, before: str, after: str = "") -> None:
        self._before, self._after = before, after


def next_key(display: Display, frame: Frame) -> str:
    """A key, on a screen that takes no moves but where `:quit` must still work."""
    line = TypedLine()
    line.choices = ["quit"]
    while True:
        shown = replace(frame, message=line.text()) if line.is_open else frame
        key = display.ask(shown) or ""
        if line.is_open:
            leave_if_asked(line.press(key) or "")
        elif key == ":":
            line.open()
        else:
            return key
