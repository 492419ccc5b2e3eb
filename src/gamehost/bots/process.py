"""One running bot: its lines, its stderr, and its end."""

import os
import select
import socket
import subprocess
import sys
from codecs import BOM_UTF8
from collections import deque
from collections.abc import Callable, Collection
from contextlib import suppress
from threading import Lock, Thread
from time import monotonic
from typing import TYPE_CHECKING

from gamehost.bots import supervisor
from gamehost.bots.command_line import Launch
from gamehost.bots.pipes import CHUNK_BYTES, Pipes, PolledPipes, ThreadedPipes
from gamehost.core.limits import MAX_LINE_BYTES
from gamehost.protocol.lines import LineSplitter
from gamehost.worker import last_duties, start_apart

if TYPE_CHECKING:  # psutil is slow to import
    from gamehost.bots.memory import MemoryWatch

POSIX = os.name == "posix"
_ALL_PIPED = {"stderr": subprocess.PIPE, "bufsize": 0}
_TAIL_BYTES = 16_384
_KILL_SECONDS = 5.0  # only what belongs to another user, or hangs in the kernel, takes this long

_running: set["BotProcess"] = set()
_starting = Lock()


class BotProcess:
    """Raises OSError if the command cannot be started. `log` is called from another thread."""

    def __init__(
        self, launch: Launch, log: Callable[[bytes], None], memory_limit: int | None
    ) -> None:
        self.memory: MemoryWatch | None = None
        self.stderr_tail = b""
        self.mid_line = False  # its output so far does not end in a newline
        self.exit_status: int | None = None  # known after `stop`
        self._lines: deque[bytes] = deque()
        self._splitter = LineSplitter()
        self._supervisor: socket.socket | None = None
        self._log = log
        self._logging = Lock()
        with _starting:
            self._child = self._launch(launch)
            stdin, stdout, stderr = self._child.stdin, self._child.stdout, self._child.stderr
            assert stdin and stdout and stderr
            self._pipes: Pipes = (PolledPipes if POSIX else ThreadedPipes)(stdin, stdout)
            self._stderr = stderr
            if POSIX:
                os.set_blocking(stderr.fileno(), False)
            self._logger = Thread(target=self._drain_stderr, daemon=True)
            self._logger.start()
            _running.add(self)
        self.send = self._pipes.send
        self.end_input = self._pipes.end_input
        self.has_unread_input = self._pipes.has_unread_input
        try:
            if number := self._hear_supervisor():
                raise OSError(number, os.strerror(number))
            if memory_limit:
                from gamehost.bots import memory

                self.memory = memory.MemoryWatch(
                    self._child.pid, not self._supervisor, memory_limit, self._kill
                )
        except BaseException:  # Ctrl-C too: nobody else knows of this process yet
            stop([self])
            raise

    def read_line(self, deadline: float) -> bytes | None:
        """The next line that is not blank, or None at the deadline. EOFError ends the output."""
        lines = self._lines
        while not lines:
            left = deadline - monotonic()
            chunk = self._pipes.receive(left)
            if chunk is not None:
                self.mid_line = not chunk.endswith(b"\n")
                lines.extend(filter(_says_something, self._splitter.feed(chunk)))
                if not (chunk or lines):
                    raise EOFError
            if left <= 0 and not lines:
                return None
        return lines.popleft()

    def exits_within(self, seconds: float) -> bool:
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(max(seconds, 0))
        return self._child.returncode is not None

    def catch_up_on_stderr(self) -> None:
        """Log now what the bot has written there, so that it comes before what follows."""
        if POSIX:
            with suppress(OSError, ValueError):  # it is closed at its end
                self._log_some_stderr()

    def _launch(self, launch: Launch) -> subprocess.Popen[bytes]:
        if not POSIX:
            words, variables = launch.resolved_words(), launch.environment()
            return start_apart(words, env=variables, cwd=launch.folder, **_ALL_PIPED)
        self._supervisor, theirs = socket.socketpair()
        self._supervisor.setblocking(True)
        with theirs:
            supervise = [sys.executable, "-P", supervisor.__file__, str(theirs.fileno())]
            command = [*supervise, launch.folder, *launch.variables, "--", *launch.words]
            return start_apart(command, pass_fds=[theirs.fileno()], **_ALL_PIPED)

    def _hear_supervisor(self) -> int | None:
        if not self._supervisor:
            return None
        with self._supervisor.makefile("rb", buffering=0) as reports:
            line = reports.readline()
        return int(line) if line else None

    def _drain_stderr(self) -> None:
        waiter = select.poll() if POSIX else None
        if waiter:
            waiter.register(self._stderr, select.POLLIN)
        with suppress(OSError), self._stderr:
            while self._log_some_stderr():
                if waiter:
                    waiter.poll()

    def _log_some_stderr(self) -> bool:
        """False at its end."""
        with self._logging:
            chunk = self._stderr.read(CHUNK_BYTES)
            if chunk:
                self.stderr_tail = (self.stderr_tail + chunk[-_TAIL_BYTES:])[-_TAIL_BYTES:]
                self._log(chunk)
        return chunk != b""

    def _await_exit(self, deadline: float) -> None:
        while monotonic() < deadline and self._pipes.receive(deadline - monotonic()) != b"":
            pass
        self.exits_within(deadline - monotonic())

    def _kill(self) -> None:
        if self._supervisor:
            with suppress(OSError):
                self._supervisor.shutdown(socket.SHUT_WR)
        elif self._child.poll() is None:
            supervisor.kill_descendants(self._child.pid)
            self._child.kill()

    def _release(self) -> None:
        exited = self.exits_within(_KILL_SECONDS)
        if self not in _running:  # a release that Ctrl-C cut short is asked for again
            return
        _running.remove(self)
        if self.memory:
            self.memory.close()
        if exited:
            self.exit_status = (
                self._hear_supervisor() if self._supervisor else self._child.returncode
            )
        self._logger.join(1)
        self._pipes.close()
        if self._supervisor:
            self._supervisor.close()


def _says_something(line: bytes) -> bool:
    return len(line) > MAX_LINE_BYTES or bool(line.removeprefix(BOM_UTF8).strip())


def stop(processes: Collection[BotProcess], patience: float = 0) -> None:
    """End the bots and all that they started. With `patience`, they get end of input first."""
    try:
        deadline = monotonic() + patience
        for process in processes if patience else ():
            process.end_input()
        for process in processes if patience else ():
            process._await_exit(deadline)
    finally:
        for process in processes:
            process._kill()
        for process in processes:
            process._release()


def kill_all_for_good() -> None:
    """For a process about to exit, from any thread: end every bot, and let no other start."""
    _starting.acquire()
    processes = list(_running)
    for process in processes:
        process._kill()
    for process in processes:
        process.exits_within(_KILL_SECONDS)


last_duties.append(kill_all_for_good)
