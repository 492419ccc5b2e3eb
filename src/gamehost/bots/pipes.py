"""A bot's stdin and stdout, such that nothing the bot does or fails to do can block the host."""

import os
import select
from contextlib import suppress
from queue import Empty, Queue, SimpleQueue
from threading import Thread
from typing import IO, Protocol

from gamehost.core.files import write_all

CHUNK_BYTES = 1 << 16
_LONGEST_WAIT = 60.0  # seconds; poll() and locks overflow on very long ones


class Pipes(Protocol):
    def send(self, data: bytes) -> None:
        """Write `data` as soon as the bot takes it. If the bot has gone, it is dropped."""

    def receive(self, seconds: float) -> bytes | None:
        """Some output, b"" at its end, or None if there is none yet. It may return early."""

    def has_unread_input(self) -> bool:
        """Whether the bot has yet to read what was sent. False where the system cannot tell."""

    def end_input(self) -> None:
        """Close the bot's stdin, after all that was sent."""

    def close(self) -> None:
        """For when the bot is dead."""


class PolledPipes:
    """For POSIX. What the pipe does not take at once is written during `receive`."""

    def __init__(self, stdin: IO[bytes], stdout: IO[bytes]) -> None:
        self._stdin, self._stdout = stdin, stdout
        self._reading = stdout.fileno()
        self._unsent = bytearray()
        self._ending = False
        os.set_blocking(stdin.fileno(), False)
        self._either, self._output = select.poll(), select.poll()
        self._output.register(stdout, select.POLLIN)
        self._either.register(stdout, select.POLLIN)
        self._either.register(stdin, select.POLLOUT)

    def send(self, data: bytes) -> None:
        self._unsent += data
        self._flush()

    def receive(self, seconds: float) -> bytes | None:
        waiter = self._either if self._unsent else self._output
        output = None
        for descriptor, _ in waiter.poll(min(max(seconds, 0), _LONGEST_WAIT) * 1000):
            if descriptor == self._reading:
                output = os.read(descriptor, CHUNK_BYTES)
            else:
                self._flush()
        return output

    def has_unread_input(self) -> bool:
        from fcntl import ioctl
        from termios import FIONREAD

        try:
            return any(ioctl(self._stdin, FIONREAD, bytes(4)))
        except OSError:
            return False

    def end_input(self) -> None:
        self._ending = True
        self._flush()

    def close(self) -> None:
        self._stdin.close()
        self._stdout.close()

    def _flush(self) -> None:
        try:
            while self._unsent:
                del self._unsent[: os.write(self._stdin.fileno(), self._unsent)]
        except BlockingIOError:
            return
        except (OSError, ValueError):  # the bot closed its end, or we did ours
            self._unsent.clear()
        if self._ending:
            self._stdin.close()


class ThreadedPipes:
    """For Windows, which cannot poll a pipe."""

    def __init__(self, stdin: IO[bytes], stdout: IO[bytes]) -> None:
        self._unsent: SimpleQueue[bytes | None] = SimpleQueue()
        self._output: Queue[bytes] = Queue(maxsize=4)  # a flood waits in the pipe, not in memory
        self._ended = False
        Thread(target=self._write_all, args=(stdin,), daemon=True).start()
        Thread(target=self._read_all, args=(stdout,), daemon=True).start()

    def send(self, data: bytes) -> None:
        self._unsent.put(data)

    def receive(self, seconds: float) -> bytes | None:
        if self._ended:
            return b""
        try:
            output = self._output.get(timeout=min(max(seconds, 0), _LONGEST_WAIT))
        except Empty:
            return None
        self._ended = not output
        return output

    def has_unread_input(self) -> bool:
        return False

    def end_input(self) -> None:
        self._unsent.put(None)

    def close(self) -> None:
        self.end_input()
        self._ended = True
        while not self._output.empty():  # frees the reader, if it waits for room
            self._output.get()

    def _write_all(self, stdin: IO[bytes]) -> None:
        with suppress(OSError), stdin:
            for data in iter(self._unsent.get, None):
                write_all(stdin, data)

    def _read_all(self, stdout: IO[bytes]) -> None:
        with suppress(OSError), stdout:
            while not self._ended and (chunk := stdout.read(CHUNK_BYTES)):
                self._output.put(chunk)
        self._output.put(b"")
