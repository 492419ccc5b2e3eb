"""The installed command on a real pty, with pyte to turn its output into a screen.

The key-press benchmark and the pictures in the docs use this too.
"""

import fcntl
import os
import select
import shlex
import struct
import subprocess
import sysconfig
import termios
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Self

import pyte

from .seeding import seeded

GAMEHOST = str(Path(sysconfig.get_path("scripts")) / "gamehost")

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
HOME, END, ENTER, ESCAPE, TAB = "\x1b[H", "\x1b[F", "\r", "\x1b", "\t"
CTRL_C, CTRL_D = "\x03", "\x04"

_BEGIN_FRAME, END_FRAME = b"\x1b[?2026h", b"\x1b[?2026l"
# Most tests are about what follows these, so they are read past unless they are waited for.
_INTROS = ("Fill thirteen slots with five dice", "Make the best hand of three cards")
_PATIENCE = 90  # seconds; only a hung program takes this long


def _as_from_a_shell() -> None:
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)


class Console:
    """`screen` only ever holds whole frames. `raw` is every byte written."""

    def __init__(
        self,
        *arguments: object,
        columns: int = 80,
        env: Mapping[str, object] | None = None,
        shell: Sequence[str] = (),
        program: Sequence[str] = (),
    ) -> None:
        """With a `shell`, that is started, and the command is typed into it.

        A `program` is run in place of gamehost.
        """
        command = [GAMEHOST, *seeded(arguments)]
        self.raw = b""
        self.frames = 0
        self.screen = pyte.Screen(columns, 24)
        self._stream = pyte.ByteStream(self.screen)
        self._fed = 0
        self._has_passed_intro = False
        self.master, self._slave = os.openpty()
        self.resize(columns, 24)
        self._modes = termios.tcgetattr(self._slave)
        usual = {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "NO_COLOR": ""}
        self.process = subprocess.Popen(
            shell or program or command,
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            env={**os.environ, **usual, **{k: str(v) for k, v in (env or {}).items()}},
            start_new_session=True,
            preexec_fn=_as_from_a_shell,
        )
        if shell:
            self.send(shlex.join(command) + ENTER)

    @property
    def text(self) -> str:
        return "\n".join(row.rstrip() for row in self.screen.display)

    @property
    def key_bar(self) -> str:
        return " ".join(row.strip() for row in self.screen.display[-3:])

    @property
    def bells(self) -> int:
        return self.raw.count(b"\a")

    @property
    def is_restored(self) -> bool:
        """Whether the modes, the main screen, the cursor, wrapping and pasting are as they were."""
        undone = (
            (b"?1049h", b"?1049l"),
            (b"?25l", b"?25h"),
            (b"?7l", b"?7h"),
            (b"?2004h", b"?2004l"),
        )
        return termios.tcgetattr(self._slave) == self._modes and all(
            self.raw.rfind(change) <= self.raw.rfind(undo) for change, undo in undone
        )

    @property
    def _is_at_intro(self) -> bool:
        return any(intro in self.text for intro in _INTROS)

    def send(self, keys: str) -> None:
        self._has_passed_intro = self._is_at_intro
        os.write(self.master, keys.encode())

    def press(self, keys: str, then: str) -> str:
        """Send keys, wait for a later frame that shows `then`, and return the screen."""
        before = self.frames
        self.send(keys)
        self.wait_until(lambda: self.frames > before and then in self.text)
        return self.text

    def wait(self, *texts: str) -> str:
        """Wait for any of `texts` on the screen, and return the one that came."""
        self.wait_until(lambda: any(text in self.text for text in texts))
        return next(text for text in texts if text in self.text)

    def wait_until(self, is_so: Callable[[], object]) -> None:
        deadline = monotonic() + _PATIENCE
        while not is_so():
            self._has_passed_intro &= self._is_at_intro
            if self._is_at_intro and not self._has_passed_intro:
                self.send(ENTER)
            has_ended = self.process.poll() is not None
            if (not self.read(0.05) and has_ended and not is_so()) or monotonic() > deadline:
                raise AssertionError(f"It never came. The screen:\n{self.text}")

    def read(self, seconds: float) -> bool:
        """False if nothing was written in that time."""
        if not select.select([self.master], [], [], seconds)[0]:
            return False
        self.take(os.read(self.master, 1 << 16))
        return True

    def take(self, written: bytes) -> None:
        self.raw += written
        opened = self.raw.rfind(_BEGIN_FRAME, self._fed)
        whole = opened if opened > self.raw.rfind(END_FRAME, self._fed) else len(self.raw)
        if self.raw.endswith(tuple(_BEGIN_FRAME[:n] for n in range(1, len(_BEGIN_FRAME)))):
            whole = min(whole, self.raw.rfind(b"\x1b"))
        fresh, self._fed = self.raw[self._fed : whole], whole
        self.frames += fresh.count(END_FRAME)
        self._stream.feed(fresh)

    def resize(self, columns: int, rows: int) -> None:
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def finish(self, keys: str = "") -> int:
        """Wait for the exit status."""
        self.send(keys)
        self.wait_until(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        assert b"Traceback" not in self.raw, self.raw.decode(errors="replace")[-3000:]
        return self.process.returncode

    def hang_up(self) -> int:
        """Close the terminal, as a person closes its window, and wait for the exit status."""
        os.close(self.master)
        self.master = -1
        return self.process.wait(_PATIENCE)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.process.kill()
        self.process.wait()
        for descriptor in (self.master, self._slave):
            with suppress(OSError):
                os.close(descriptor)
