"""One guest's SSH session, as bytes in and out for a thread of its own."""

import asyncio
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from threading import Condition
from typing import Any

import asyncssh

from gamehost.hosting.network import TYPED_BYTES_A_SECOND
from gamehost.hosting.visit import Allowance, Farewell, Visit

_MOST_UNSENT = _MOST_UNREAD = 1 << 16  # bytes, past which the other side is made to wait
_SENT_BYTES_A_SECOND = 1 << 22  # by a program
_GOODBYE_SECONDS = 5
_ONLY_A_SEAT = b"This is a game table, and runs no commands. Connect without one.\r\n"


class Connection(asyncssh.SSHServerSession[bytes]):
    """The methods that asyncssh calls run in the network's thread, as do the `on_` callbacks.

    Nothing is received until `listen` is called. `read` and `write` are for the guest's
    own thread, and the rest for any.
    """

    def __init__(self, start: Callable[["Connection"], Visit]) -> None:
        """`start` is called once the guest has asked for a seat, and not for anything else."""
        self.term: str | None = None  # None without a terminal
        self.size = (0, 0)
        self._on_resize: Callable[[int, int], object] = lambda columns, rows: None
        self._is_closed = False
        self._on_input: Callable[[bytes], object] = lambda data: None
        self._start = start
        self._visit: Visit | None = None
        self._loop = asyncio.get_running_loop()
        self._writable = Condition()
        self._unsent = 0
        self._unread: deque[bytes] = deque()
        self._unread_bytes = 0
        self._stalls: set[str] = set()  # why nothing can be written
        self._holds = {"starting"}  # why nothing is received
        self._early: list[bytes] = []  # asyncssh starts reading whether or not it was paused
        self._is_patient = True

    @property
    def environment(self) -> Mapping[str, str]:
        return self._channel.get_environment()

    def listen(
        self,
        on_input: Callable[[bytes], object],
        on_resize: Callable[[int, int], object] = lambda columns, rows: None,
    ) -> None:
        """`on_input` is given each piece of input, and an empty one at the end."""
        self._on_input, self._on_resize = on_input, on_resize
        on_resize(*self.size)
        self._soon(self._release, "starting")

    def keep(self, data: bytes) -> None:
        """For `on_input` to leave a piece for `read`. The guest must wait once there are many."""
        self._unread.append(data)
        self._unread_bytes += len(data)
        if self._unread_bytes > _MOST_UNREAD:
            self._hold("unread")

    def has_input(self) -> bool:
        return bool(self._unread)

    def read(self) -> bytes:
        """The oldest piece that was kept."""
        self._pace()
        data = self._unread.popleft()
        self._soon(self._count_as_read, len(data))
        return data

    def write(self, data: bytes) -> None:
        """Waits while the guest is not reading. Raises `OSError` once they have gone."""
        self._pace()
        if not data:
            return
        with self._writable:
            self._writable.wait_for(lambda: self._has_room() or not self._is_patient)
            if self._is_closed or not self._has_room():
                raise BrokenPipeError
            self._unsent += len(data)
        self._soon(self._send, data)

    def _soon(self, call: Callable[..., object], *arguments: object) -> None:
        with suppress(RuntimeError):  # the network's thread has stopped
            self._loop.call_soon_threadsafe(call, *arguments)

    def _pace(self) -> None:
        if self._visit:
            self._visit.pace()

    def _stop_waiting(self) -> None:
        """From now on a write that would wait fails."""
        with self._writable:
            self._is_patient = False
            self._writable.notify_all()

    def finish(self, farewell: Farewell) -> None:
        """The words go to the guest's stderr, and the status becomes that of their `ssh`."""
        newline = "\n" if self.term is None else "\r\n"
        text = "".join(line + newline for line in farewell.words.splitlines())
        self._soon(self._finish, farewell.status, text.encode())

    def set_stalled(self, cause: str, is_stalled: bool) -> None:
        with self._writable:
            self._stalls = self._stalls | {cause} if is_stalled else self._stalls - {cause}
            self._writable.notify_all()

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self._ssh = chan.get_connection()

    def pty_requested(self, term_type: str, term_size: tuple[int, ...], term_modes: Any) -> bool:
        self.term, self.size = term_type, (term_size[0], term_size[1])
        return True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Accepted only so that the guest can be told why nothing is run."""
        return True

    def session_started(self) -> None:
        if self._channel.get_command() is not None:
            return self._finish(1, _ONLY_A_SEAT)
        rate = _SENT_BYTES_A_SECOND if self.term is None else TYPED_BYTES_A_SECOND
        self._input_allowance = Allowance(rate, burst=rate)
        self._visit = visit = self._start(self)
        return visit.watch(lambda: self._stop_waiting() if visit.is_over else None)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if "starting" in self._holds:
            self._early.append(data)
            self._channel.pause_reading()
            return
        self._on_input(data)
        if seconds := self._input_allowance.spend(len(data)):
            self._hold("fast")
            self._loop.call_later(seconds, self._release, "fast")

    def eof_received(self) -> bool:
        self.data_received(b"", None)
        return True

    def terminal_size_changed(self, width: int, height: int, *pixels: int) -> None:
        self.size = width, height
        self._on_resize(width, height)

    def pause_writing(self) -> None:
        self.set_stalled("window", True)

    def resume_writing(self) -> None:
        self.set_stalled("window", False)

    def connection_lost(self, exc: Exception | None) -> None:
        self._is_closed = True
        self._stop_waiting()
        if self._visit:
            self._visit.end()
        self._loop.call_later(_GOODBYE_SECONDS, self._ssh.abort)

    def _has_room(self) -> bool:
        return not self._stalls and self._unsent < _MOST_UNSENT

    def _send(self, data: bytes) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(data)
        with self._writable:
            self._unsent -= len(data)
            self._writable.notify_all()

    def _finish(self, status: int, last_words: bytes) -> None:
        with suppress(BrokenPipeError):
            self._channel.write_stderr(last_words)
        self._channel.exit(status)
        self._loop.call_later(_GOODBYE_SECONDS, self._ssh.abort)

    def _count_as_read(self, size: int) -> None:
        self._unread_bytes -= size
        if self._unread_bytes <= _MOST_UNREAD:
            self._release("unread")

    def _hold(self, cause: str) -> None:
        self._holds.add(cause)
        self._channel.pause_reading()

    def _release(self, cause: str) -> None:
        self._holds.discard(cause)
        while self._early and "starting" not in self._holds:
            self.data_received(self._early.pop(0), None)
        if not self._holds:
            self._channel.resume_reading()
