"""What a terminal sends, as a queue of named keys."""

import re
from collections import deque
from threading import Condition
from time import monotonic

from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.keys import Keys

PASTE = "paste:"  # begins a key that is pasted text, so that no such text can act as keys
# These begin what only a browser sends: a tap's name, a key that is never text, and a whole line.
TAP, BUTTON, LINE = "tap:", "button:", "line:"
BEGIN_PASTE, END_PASTE = "\x1b[200~", "\x1b[201~"
_LONGEST_PASTE = 2000  # characters; the rest is dropped
_PASTE_SECONDS = 1  # after such a silence, a paste has lost its end marker
_CTRL_C = "\x03"
_ESCAPE_SECONDS = 0.02  # a lone Esc looks like the start of an arrow until nothing follows
_MOST_WAITING = 4096  # keys; later ones are dropped
_NAMES = {"c-m": "enter", "c-j": "enter", "c-i": "tab", "c-h": "backspace", " ": "space"}
# What the number pad sends in application mode.
_PAD = {
    f"\x1bO{sent}": key
    for sent, key in zip("pqrstuvwxyjklmnoXM", "0123456789*+,-./=\r", strict=True)
}
# prompt_toolkit's own parser remembers every prefix that it meets, so a flood would fill memory.
_ONE_KEY = re.compile(r"\x1b\[\[[A-E]|\x1b\[[0-?]{0,32}[$@-~]|\x1bO[ -~]|.", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(\[\[|\[[0-?]{0,32}|O)?\Z")


class Keyboard:
    """Any thread may `feed`, `wake` or `close` it. One thread takes the keys."""

    def __init__(self) -> None:
        self.taken = 0  # how often a key has been asked for
        self.was_early = False  # whether the last key taken was already waiting at `mark_early`
        self._early = 0
        self._changed = Condition()
        self._keys: deque[str] = deque()
        self._unfinished = ""
        self._pasted: str | None = None
        self._fed_at = 0.0
        self._is_woken = self._is_closed = False

    def feed(self, text: str) -> None:
        with self._changed:
            self._settle_escape()
            if self._pasted is not None and monotonic() - self._fed_at >= _PASTE_SECONDS:
                self._add(END_PASTE)
            text = self._unfinished + text
            end = found.start() if (found := _UNFINISHED.search(text)) else len(text)
            self._unfinished, self._fed_at = text[end:], monotonic()
            for sequence in _ONE_KEY.findall(text, 0, end):
                self._add(sequence)
            self._changed.notify()

    def press(self, key: str) -> None:
        """Add a key that already has its name."""
        with self._changed:
            self._queue([key])
            self._changed.notify()

    def wake(self) -> None:
        """End the wait for a key, or the next one if there is none now."""
        with self._changed:
            self._is_woken = True
            self._changed.notify()

    def close(self) -> None:
        """After the keys that are waiting, it is as if Ctrl-D were held down."""
        self._is_closed = True
        self.wake()

    def peek(self, timeout: float | None) -> str | None:
        """The next key, which stays unread. None if woken, or if the time runs out."""
        with self._changed:
            self._changed.wait_for(lambda: self._has_answer() or self._may_be_escape(), timeout)
            if self._may_be_escape():
                self._changed.wait_for(self._has_answer, _ESCAPE_SECONDS)
                self._settle_escape()
            self._is_woken = False
            return self._keys[0] if self._keys else "c-d" if self._is_closed else None

    def take(self) -> str:
        """The key that `peek` has just given."""
        self.taken += 1
        self.was_early = self._early > 0
        self._early -= self.was_early
        return self._keys.popleft() if self._keys else "c-d"

    def put_back(self, key: str) -> None:
        self._keys.appendleft(key)
        self._early += self.was_early

    def mark_early(self) -> None:
        """A choice is about to appear, and no key that is waiting was meant for it."""
        self._early = len(self._keys)

    def _has_answer(self) -> bool:
        return bool(self._keys) or self._is_woken or self._is_closed

    def _may_be_escape(self) -> bool:
        return self._unfinished == "\x1b" and self._pasted is None

    def _settle_escape(self) -> None:
        if self._may_be_escape() and monotonic() - self._fed_at >= _ESCAPE_SECONDS:
            self._unfinished = ""
            self._add("\x1b")

    def _add(self, sequence: str) -> None:
        if self._pasted is None:
            self._pasted = "" if sequence == BEGIN_PASTE else None
            self._queue(_names(_PAD.get(sequence, sequence)))
        elif sequence == END_PASTE:
            self._queue([PASTE + " ".join(self._pasted.split())])
            self._pasted = None
        elif sequence == _CTRL_C:  # there must be a way out of a paste that never ends
            self._pasted = None
            self._add(sequence)
        elif len(self._pasted) < _LONGEST_PASTE:
            self._pasted += sequence

    def _queue(self, keys: list[str]) -> None:
        if len(self._keys) < _MOST_WAITING:
            self._keys.extend(keys)


def _names(sequence: str) -> list[str]:
    """None for a sequence that is unknown, or is a report and no key."""
    known = ANSI_SEQUENCES.get(sequence, sequence)
    keys = known if isinstance(known, tuple) else [known]
    names = [key.value if isinstance(key, Keys) else key for key in keys]
    return [_NAMES.get(name, name) for name in names if len(name) == 1 or name[0] not in "<\x1b"]
