"""Giving a bot, alone, the input that it had in a traced game."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from gamehost.bots import diagnosis
from gamehost.bots.command_line import BotCommand
from gamehost.core.errors import UsageError


def feed(command: BotCommand, bot_input: bytes) -> int:
    """The bot's exit status. It has no clock, and writes to this process's stdout and stderr."""
    if problem := diagnosis.missing_file(command):
        raise UsageError(problem)
    launch = command.launch()
    with TemporaryDirectory() as folder:
        path = Path(folder, "input.jsonl")
        path.write_bytes(bot_input)
        with path.open("rb") as file:
            words = launch.resolved_words()
            try:
                return subprocess.call(
                    # A function reads the file by name, which leaves the keyboard to a debugger.
                    [*words, str(path)] if command.function else words,
                    stdin=None if command.function else file,
                    cwd=launch.folder,
                    env=launch.environment(),
                )
            except OSError as error:
                problem = diagnosis.cannot_start(command, launch.words[0], "", error)
                raise UsageError(problem) from None
