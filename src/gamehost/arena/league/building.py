"""Running an entry's build.txt, within limits."""

import os
import sys
from math import inf
from pathlib import Path
from time import monotonic

from gamehost.arena.league.archives import MAX_DEPTH
from gamehost.bots import diagnosis
from gamehost.bots.command_line import Launch
from gamehost.bots.limits import BotLimits
from gamehost.bots.process import POSIX, BotProcess, stop
from gamehost.bots.sandbox import sandbox_words
from gamehost.core.errors import UsageError

MAX_BUILD_SECONDS = 120
MAX_BUILD_MEMORY = 2 << 30
MAX_BUILD_OUTPUT = 1 << 20
MAX_COPY_BYTES = 512 << 20  # of an entry with all that its build writes
MAX_COPY_FILES = 20_000

_LOOK_SECONDS = 0.1
# cmd cannot read a line that is quoted as one argument, so Python hands it over as it is.
_RUN_LINE = "import subprocess, sys; sys.exit(subprocess.call(sys.argv[1], shell=True, stdout=2))"
_WINDOWS_SHELL = (sys.executable, "-P", "-c", _RUN_LINE)


class BuildFailed(UsageError):
    """`output` is all that the build wrote."""

    def __init__(self, cause: str, output: bytes) -> None:
        last_words = diagnosis.last_words(output, "its output")
        super().__init__(f"Its build.txt failed. {cause}{last_words}")
        self.output = output


def build(line: str, folder: Path, limits: BotLimits) -> None:
    """A shell runs it, since `javac *.java` needs one. All that it starts is ended with it."""
    words = ["/bin/sh", "-c", f"exec 1>&2\n{line}"] if POSIX else [*_WINDOWS_SHELL, line]
    if limits.sandbox:
        words = sandbox_words(str(folder), limits.hidden, writable=True) + words
    output = bytearray()

    def keep(chunk: bytes) -> None:
        output.extend(chunk[: MAX_BUILD_OUTPUT + 1 - len(output)])

    process = BotProcess(Launch(words, [], str(folder)), keep, MAX_BUILD_MEMORY)
    deadline, cause = monotonic() + MAX_BUILD_SECONDS, ""
    try:
        process.end_input()
        while not (cause or process.exits_within(_LOOK_SECONDS)):
            cause = _past_a_limit(folder, output, deadline)
    finally:
        stop([process])
    if process.memory and process.memory.excess:
        cause = f"It went over the limit of {MAX_BUILD_MEMORY >> 20:,} MiB of memory."
    cause = cause or _past_a_limit(folder, output, inf)
    if cause or process.exit_status != 0:
        raise BuildFailed(cause or diagnosis.ended(process.exit_status, False), bytes(output))


def too_large(folder: Path) -> str:
    """Why a folder is more than a copy may be, if it is. No link is followed."""
    size, files, waiting = 0, 0, [(str(folder), 0)]
    while waiting:
        parent, depth = waiting.pop()
        try:
            with os.scandir(parent) as children:
                for child in children:
                    size, files = size + child.stat(follow_symlinks=False).st_size, files + 1
                    if size > MAX_COPY_BYTES or files > MAX_COPY_FILES or depth > MAX_DEPTH:
                        return (
                            f"Its files went over the limit of {MAX_COPY_BYTES >> 20} MiB, "
                            f"{MAX_COPY_FILES:,} files or {MAX_DEPTH} folders deep."
                        )
                    if child.is_dir(follow_symlinks=False):
                        waiting.append((child.path, depth + 1))
        except (FileNotFoundError, NotADirectoryError):  # the build has just removed it
            continue
        except OSError as error:
            return f"Its files cannot be measured: {error.strerror}."
    return ""


def _past_a_limit(folder: Path, output: bytearray, deadline: float) -> str:
    if monotonic() > deadline:
        return f"It went over the limit of {MAX_BUILD_SECONDS} seconds."
    if len(output) > MAX_BUILD_OUTPUT:
        return f"It went over the limit of {MAX_BUILD_OUTPUT >> 20} MiB of output."
    return too_large(folder)
