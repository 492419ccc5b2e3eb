"""A second Python process that runs functions for this one.

ProcessPoolExecutor would not do. It cannot reach every worker at the end, its workers outlive a
killed parent, and it can hang on a worker that dies half way through sending a result.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import IO, Any, NoReturn, Self, TypeVar

from gamehost.core.descriptors import take_stdin, take_stdout
from gamehost.core.errors import GamehostError, describe

T = TypeVar("T")

_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import work; work()"

# What a worker does before it exits. It runs in another thread than the tasks.
last_duties: list[Callable[[], None]] = []


class WorkerDied(GamehostError):
    def __init__(self, status: int) -> None:
        super().__init__(f"A worker process died, with status {status}.")
        self.status = status


class Worker:
    """It can import what this process can, and ends when this process does."""

    def __init__(self, env: Mapping[str, str] = {}, stderr: IO[bytes] | int | None = None) -> None:
        command = [sys.executable, "-P", "-c", _PROGRAM, *sys.path]
        self._process = start_apart(command, env={**os.environ, **env}, stderr=stderr)

    def call(self, task: Callable[[], T]) -> T:
        """The task's result or its GamehostError, both of which are pickled, or `WorkerDied`."""
        process = self._process
        assert process.stdin and process.stdout
        try:
            process.stdin.write(pickle.dumps(task))
            process.stdin.flush()
            answer: T | GamehostError = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise WorkerDied(self.end(patience=1)) from None
        if isinstance(answer, GamehostError):
            raise answer
        return answer

    def ask_to_end(self) -> None:
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()

    def end(self, patience: float = 0) -> int:
        """Its exit status. It is killed if it is still there after `patience` seconds."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(patience)
        self._process.kill()
        return self._process.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: Any) -> None:
        self.end()
        with suppress(OSError):
            self._process.__exit__(*exception)


def start_apart(command: list[str], **settings: Any) -> subprocess.Popen[bytes]:
    """Start a process on pipes, where the terminal's Ctrl-C does not reach it."""
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=os.name == "posix",
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        **settings,
    )


def work() -> NoReturn:
    """A worker process's life. When its input ends, as it does if the host dies, so does it."""
    requests, answers = os.fdopen(take_stdin(), "rb"), os.fdopen(take_stdout(), "wb")
    waiting: SimpleQueue[Callable[[], Any]] = SimpleQueue()

    def listen() -> None:
        try:
            while True:
                waiting.put(pickle.load(requests))
        finally:
            for duty in last_duties:
                duty()
            os._exit(0)

    Thread(target=listen, daemon=True).start()
    while True:
        try:
            answer = waiting.get()()
        except GamehostError as error:
            answer = error
        except Exception as error:
            answer = GamehostError(f"A worker failed: {describe(error)}")
        with suppress(OSError):
            answers.write(pickle.dumps(answer))
            answers.flush()
