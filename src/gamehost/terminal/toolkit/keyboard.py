"""Key presses, read on a thread of their own, so that none is lost while a bot thinks."""

import _thread
import asyncio
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue

from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

SIGNAL = "signal"  # comes among the keys, for a resize or any other signal that has a handler
_ESCAPE_SECONDS = 0.02  # a lone Esc looks like the start of an arrow until nothing follows
_STUCK_SECONDS = 1.0
_NAMES = {"c-m": "enter", "c-j": "enter", "c-i": "tab", "c-h": "backspace", " ": "space"}


class Keyboard:
    def __init__(self, source: Input) -> None:
        self._source = source
        self._pressed: SimpleQueue[str] = SimpleQueue()
        self._held: str | None = None
        self._taken = 0
        self._flush: asyncio.TimerHandle | None = None

    def take(self, timeout: float | None) -> str | None:
        """The next key, or None if the time runs out."""
        key = self.peek(timeout)
        self._held = None
        self._taken += 1
        return key

    def peek(self, timeout: float | None) -> str | None:
        if self._held is None:
            with suppress(Empty):
                self._held = self._pressed.get(timeout=timeout)
        return self._held

    def put_back(self, key: str) -> None:
        """Only the key that has just been taken."""
        self._held = key

    @contextmanager
    def listening(self) -> Iterator[None]:
        loop = asyncio.new_event_loop()
        signals, alarm = socket.socketpair()
        signals.setblocking(False)
        alarm.setblocking(False)
        thread = threading.Thread(target=loop.run_until_complete, args=[self._listen(signals)])
        thread.daemon = True
        with signals, alarm, self._source.raw_mode():
            before = signal.set_wakeup_fd(alarm.fileno(), warn_on_full_buffer=False)
            thread.start()
            try:
                yield
            finally:
                signal.set_wakeup_fd(before)
                alarm.shutdown(socket.SHUT_WR)
                thread.join()
                loop.close()

    async def _listen(self, signals: socket.socket) -> None:
        """Signals are passed on too: one that comes just before a wait would not break it."""
        if sys.platform != "win32":  # so that they break the main thread's wait for a bot
            signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
        with self._source.attach(self._read):
            while await asyncio.get_running_loop().sock_recv(signals, 4096):
                self._pressed.put(SIGNAL)

    def _read(self) -> None:
        self._queue(self._source.read_keys())
        if self._source.closed:
            self._pressed.put("c-d")
        if self._flush:
            self._flush.cancel()
        self._flush = asyncio.get_running_loop().call_later(
            _ESCAPE_SECONDS, lambda: self._queue(self._source.flush_keys())
        )

    def _queue(self, presses: list[KeyPress]) -> None:
        for press in presses:
            name = press.key.value if isinstance(press.key, Keys) else press.key
            if press.key == Keys.BracketedPaste:  # as Windows reports keys that come fast
                self._queue([KeyPress("c-m" if c == "\n" else c) for c in press.data])
            elif len(name) == 1 or not name.startswith("<"):
                self._pressed.put(_NAMES.get(name, name))
            if name == "c-c":
                self._watch_for_stall(None)

    def _watch_for_stall(self, taken_before: int | None) -> None:
        """Ctrl-C waits its turn behind earlier keys, unless a bot has the main thread stuck."""
        if taken_before != self._taken:
            loop = asyncio.get_running_loop()
            loop.call_later(_STUCK_SECONDS, self._watch_for_stall, self._taken)
        elif sys.platform == "win32":
            _thread.interrupt_main()
        else:
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
