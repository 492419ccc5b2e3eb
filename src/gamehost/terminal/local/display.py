"""The process's own terminal as a `Display`."""

import _thread
import asyncio
import gc
import os
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import BufferedWriter
from typing import BinaryIO, TextIO, cast

from prompt_toolkit.input import create_input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import ColorDepth

from gamehost.core.files import write_all
from gamehost.hosting.leaving import handling
from gamehost.terminal.local.console import size_of
from gamehost.terminal.toolkit.canvas import terminal_encoding
from gamehost.terminal.toolkit.display import Display, colour_depth
from gamehost.terminal.toolkit.keyboard import BEGIN_PASTE, END_PASTE

_STUCK_SECONDS = 1.0
_SIZE_POLL_SECONDS = 0.5  # on Windows, which has no signal for a resize


class LocalDisplay(Display):
    """Keys are read on a thread of their own, so that none is lost while a bot thinks."""

    def __init__(self, stdin: TextIO, stdout: TextIO) -> None:
        self._source = create_input(stdin)
        self._raw_mode = self._source.raw_mode()
        self._stdout = stdout
        self._taken = ExitStack()
        self._measured = size_of(stdout)
        term, encoding = os.environ.get("TERM"), terminal_encoding(stdout)
        depth = colour_depth(term, os.environ) or ColorDepth.from_env()
        super().__init__(self._write_out, self._measured, term, encoding, depth)

    def _write_out(self, data: bytes) -> None:
        """Past the buffer, which a signal's handler could not enter a second time."""
        write_all(cast(BinaryIO, cast(BufferedWriter, self._stdout.buffer).raw), data)

    def _take_over(self) -> None:
        gc.freeze()  # or a full collection would walk every imported module, and delay a key
        self._taken.enter_context(self._raw_mode)
        self._taken.enter_context(self._listening())
        self._taken.enter_context(handling("SIGWINCH", lambda *_: None))
        self._taken.enter_context(handling("SIGTSTP", lambda *_: self._suspend(os.getpid())))
        self._taken.enter_context(handling("SIGCONT", lambda *_: self._take_back()))
        super()._take_over()

    def _give_back(self) -> None:
        with self._taken:
            super()._give_back()

    def _suspend(self, process: int = 0) -> None:
        """Stop that process, by default our whole job, with the terminal as the shell left it."""
        if sys.platform != "win32" and signal.getsignal(signal.SIGTSTP) != signal.SIG_IGN:
            super()._give_back()
            self._raw_mode.__exit__(None, None, None)
            with handling("SIGTSTP", signal.SIG_DFL), handling("SIGCONT", signal.SIG_DFL):
                os.kill(process, signal.SIGTSTP)
            self._take_back()

    def _take_back(self) -> None:
        self._raw_mode.__enter__()
        super()._take_over()
        self._measure()

    def _measure(self) -> None:
        self._measured = size_of(self._stdout)
        self.resize(*self._measured)

    @contextmanager
    def _listening(self) -> Iterator[None]:
        signals, alarm = socket.socketpair()
        signals.setblocking(False)
        alarm.setblocking(False)
        loop = asyncio.new_event_loop()
        thread = threading.Thread(target=loop.run_until_complete, args=[self._listen(signals)])
        thread.daemon = True
        with signals, alarm:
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
        """Every signal wakes the screen: one that came just before a wait would not break it."""
        if sys.platform == "win32":
            self._watch_size()
        else:  # so that they break the main thread's wait for a bot
            signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
        with suppress(OSError), self._source.attach(self._read):
            while await asyncio.get_running_loop().sock_recv(signals, 4096):
                self._measure()

    def _read(self) -> None:
        """prompt_toolkit reads any system's keys. They go on as a terminal would send them."""
        presses = [*self._source.read_keys(), *self._source.flush_keys()]
        self.keyboard.feed("".join(map(_as_sent, presses)))
        if any(press.key == Keys.ControlC for press in presses):
            self._watch_for_stall(None)
        if self._source.closed:
            self.keyboard.close()

    def _watch_size(self) -> None:
        if size_of(self._stdout) != self._measured:
            self._measure()
        asyncio.get_running_loop().call_later(_SIZE_POLL_SECONDS, self._watch_size)

    def _watch_for_stall(self, taken_before: int | None) -> None:
        """Ctrl-C waits its turn behind earlier keys, unless a bot has the main thread stuck."""
        if taken_before != self.keyboard.taken:
            loop = asyncio.get_running_loop()
            loop.call_later(_STUCK_SECONDS, self._watch_for_stall, self.keyboard.taken)
        elif sys.platform == "win32":
            _thread.interrupt_main()
        else:
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)


def _as_sent(press: KeyPress) -> str:
    return BEGIN_PASTE + press.data + END_PASTE if press.key == Keys.BracketedPaste else press.data
