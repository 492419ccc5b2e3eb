"""Giving a bot, alone, the input that it had in a traced game."""

import os
import re
import shlex
import subprocess
from collections.abc import Callable
from functools import partial
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory

from gamehost.bots import diagnosis
from gamehost.bots.command_line import BotCommand, Launch, split_command
from gamehost.bots.limits import BotLimits, size_text
from gamehost.bots.process import BotProcess, stop
from gamehost.core.errors import UsageError
from gamehost.core.limits import MAX_LINE_BYTES
from gamehost.records.paths import shell_word

Reader = Callable[[bytes], None]


def feed(
    command: BotCommand, limits: BotLimits, bot_input: bytes, hear: Reader, log: Reader
) -> str:
    """What was wrong with the way that the bot ended, if anything. `hear` gets each of its lines.

    It has no clock. Confined or with a memory limit, it is kept from the terminal as in a match,
    and `log` gets its stderr.
    """
    if problem := diagnosis.missing_file(command, limits):
        raise UsageError(problem)
    with TemporaryDirectory() as folder:
        process: BotProcess | subprocess.Popen[bytes]
        try:
            launch = command.launch(limits)
            if limits.is_confined or limits.memory_limit:
                process = BotProcess(launch, log, limits.memory_limit)
            else:
                path = Path(folder, "input.jsonl")
                path.write_bytes(bot_input)
                process = _start_at_terminal(launch, path, bool(command.function))
        except OSError as error:
            raise UsageError(diagnosis.cannot_start(command, limits, "", error)) from None
        if not isinstance(process, BotProcess):
            return _ending(_hear_at_terminal(process, hear))
    _hear_confined(process, bot_input, hear)
    if process.memory and process.memory.excess:
        return diagnosis.over_memory(process.memory.excess, limits.memory_limit or 0)
    return _ending(process.exit_status)


def feed_command(
    trace: Path, player: str, limits: BotLimits, folder: str | None, working_folder: str | None
) -> str:
    """The command line that feeds `player`, in `folder`, as confined as it was in its run."""
    words = ["gamehost", "trace", str(trace), "--feed", player]
    if folder and (limits.is_confined or Path(folder) != Path.cwd()):
        words += ["--folder", folder]
    if limits.memory_limit:
        words += ["--memory-limit", size_text(limits.memory_limit)]
    if limits.sandbox:
        words.append("--sandbox")
    if limits.wrap:
        wrapper = split_command(limits.wrap)
        if working_folder and working_folder != folder:
            wrapper = [_host_file(word, working_folder) for word in wrapper]
        words += ["--wrap", " ".join(map(_quoted_if_needed, wrapper))]
    return " ".join(map(shell_word, words))


def _host_file(word: str, working_folder: str) -> str:
    """By its full path, so that from no other folder can it mean a file that came with the bot."""
    path = Path(working_folder, word)
    return str(path) if os.path.isfile(path) else word  # noqa: PTH113 - is_file raises if overlong


def _quoted_if_needed(word: str) -> str:
    return word if re.fullmatch(r"[\w{}=:,./-]+", word) else shlex.quote(word)


def _start_at_terminal(launch: Launch, path: Path, is_function: bool) -> subprocess.Popen[bytes]:
    words = launch.resolved_words()
    with path.open("rb") as file:
        return subprocess.Popen(
            # A function reads the file by name, which leaves the keyboard to a debugger.
            [*words, str(path)] if is_function else words,
            stdin=None if is_function else file,
            stdout=subprocess.PIPE,
            cwd=launch.folder,
            env=launch.environment(),
        )


def _hear_at_terminal(process: subprocess.Popen[bytes], hear: Reader) -> int:
    with process:
        assert process.stdout
        try:
            for line in iter(partial(process.stdout.readline, MAX_LINE_BYTES + 2), b""):
                hear(line.rstrip(b"\r\n"))
            return process.wait()
        finally:
            process.kill()


def _hear_confined(process: BotProcess, bot_input: bytes, hear: Reader) -> None:
    try:
        process.send(bot_input)
        process.end_input()
        while line := process.read_line(inf):
            hear(line)
    except EOFError:
        process.exits_within(1)
    finally:
        stop([process])


def _ending(status: int | None) -> str:
    return diagnosis.ended(status, between_games=False) if status else ""
