"""From a bot's command line, as people type it, to the process that is to be started.

No shell runs. Of a shell's syntax, it reads quotes, `~`, and `cd FOLDER &&` and `NAME=value`
before the program.
"""

# A Path raises on an overlong name, where os.path says that there is no such file.
# ruff: noqa: PTH100, PTH109, PTH110, PTH111, PTH112, PTH113, PTH118

import errno
import os
import re
import shlex
import shutil
import sys
from itertools import takewhile

import msgspec

from gamehost.bots import sandbox
from gamehost.bots.limits import BotLimits
from gamehost.core.errors import UsageError
from gamehost.core.text import quoted
from gamehost.registry.player_specs import FUNCTION_IN_FILE

_QUOTED = r"""'[^']*'|"(?:\\.|[^"\\])*"|\\."""
_HOME = re.compile(rf"({_QUOTED})|(?<![^\s=])~[\w.-]*(?![^\s/\\])")
_SHELL_SYNTAX = re.compile(rf"{_QUOTED}|(&&|\|\|?|[;<>`]|\$[\w({{]\w*)")
_CD = re.compile(r"cd\s+(\S.*?)(?:&&|;)(.*)", re.DOTALL)
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=", re.ASCII)
_MOST_WORDS_IN_A_PATH = 12
_PYTHON_RUNNER = (sys.executable, "-P", "-m", "gamehost.bots.python_runner")


class Launch(msgspec.Struct, frozen=True):
    """A process to start. `variables` are `NAME=value`, and add to the host's environment."""

    words: list[str]
    variables: list[str]
    folder: str

    def environment(self) -> dict[str, str]:
        return {**os.environ, **dict(variable.split("=", 1) for variable in self.variables)}

    def resolved_words(self) -> list[str]:
        """With the program's full path: Windows seeks it neither in `folder` nor by PATHEXT."""
        program, *arguments = self.words
        in_folder = os.sep == "\\" or os.sep in program
        nearby = shutil.which(os.path.join(self.folder, program)) if in_folder else None
        return [nearby or shutil.which(program) or program, *arguments]


class BotCommand:
    """A command line, read for the `folder` that it starts in. Raises UsageError."""

    def __init__(self, text: str, folder: str | None = None) -> None:
        self.text = text
        self.home = os.path.abspath(folder or os.curdir)
        self.subfolder = ""
        rest = _as_the_system_has_it(text).strip()
        while change := _CD.fullmatch(rest):
            self.subfolder = os.path.join(self.subfolder, " ".join(split_command(change[1])))
            rest = change[2].strip()
        self.folder = os.path.join(self.home, self.subfolder) if self.subfolder else self.home
        is_one_path = self._is_file(rest) or os.path.isdir(os.path.join(self.folder, rest))
        words = [rest] if rest and is_one_path else split_command(rest)
        self.variables = list(takewhile(_ASSIGNMENT.match, words))
        self.words = self._with_paths_whole(words[len(self.variables) :])
        if not self.words:
            raise UsageError(f"{quoted(text)} names no program.")
        if self.words[0].startswith("-"):  # a wrapper would take it for an option of its own
            raise UsageError(f"A command begins with a program, not with {quoted(self.words[0])}.")
        self.function = FUNCTION_IN_FILE.fullmatch(self.words[0]) if len(self.words) == 1 else None
        self.shell_syntax = next(filter(None, _SHELL_SYNTAX.findall(rest)), None)

    def launch(self, limits: BotLimits) -> Launch:
        """In a sandbox or wrapper, the bot's variables and `cd` take effect only inside it.

        Raises OSError if it is known already that the program cannot be started.
        """
        words = list(self.function.groups()) if self.function else self.words
        if limits.sandbox:
            words = self._as_seen_in_sandbox(words)
        if self.function:
            words = [*_PYTHON_RUNNER, *words]
        if not limits.is_confined:
            return Launch(words, self.variables, self.folder)
        if limits.sandbox and self.function:
            words = ["env", f"PYTHONPATH={sandbox.python_path()}", *words]
        if self.variables:
            words = ["env", *self.variables, *words]
        if self.subfolder:
            words = ["sh", "-c", 'cd -- "$0" && exec "$@"', self.subfolder, *words]
        if limits.wrap:
            wrapper = [self._wrapper_word(word) for word in split_command(limits.wrap)]
        else:
            wrapper = sandbox.sandbox_words(self.home, limits.hidden)
        return Launch([*wrapper, *words], [], self.home)

    def _as_seen_in_sandbox(self, words: list[str]) -> list[str]:
        """The bot's own folder has another path there, and most other folders have none."""
        own = os.path.join(self.home, "")
        for word in [self.folder, *words]:
            path = os.path.normpath(os.path.join(self.folder, word))
            is_missed = not (f"{path}/".startswith(own) or sandbox.is_shown(path))
            if is_missed and (word == self.folder or os.path.isfile(path)):
                raise UsageError(
                    f"With --sandbox a bot sees only its own folder and the system's programs, "
                    f"and {quoted(word, 200)} is outside them."
                )
        if not (self.function or any(each.startswith("PATH=") for each in self.variables)):
            program = os.path.join(self.folder, words[0]) if "/" in words[0] else words[0]
            if not shutil.which(program, path=sandbox.search_path()):
                number = (
                    errno.EACCES if "/" in program and os.path.exists(program) else errno.ENOENT
                )
                raise OSError(number, os.strerror(number))
        inside = f"{sandbox.BOT_FOLDER}/"
        return [
            inside + word[len(own) :]
            if word.startswith(own) and not sandbox.is_shown(word)
            else word
            for word in words
        ]

    def _wrapper_word(self, word: str) -> str:
        # `--wrap ./sandbox.sh` means the host's file, never one that came with the bot.
        if self.home != os.getcwd() and os.path.isfile(word):
            return os.path.abspath(word)
        places = {"folder": self.home, "prefix": sys.prefix, "base_prefix": sys.base_prefix}
        return re.sub(r"\{(\w+)\}", lambda found: places.get(found[1], found[0]), word)

    def _with_paths_whole(self, words: list[str]) -> list[str]:
        """Join again the words that name nothing apart, and a file together."""
        whole, start = [], 0
        while start < len(words):
            stops = range(start + 1, min(start + _MOST_WORDS_IN_A_PATH, len(words)) + 1)
            stop = next((n for n in stops if self._is_file(" ".join(words[start:n]))), start + 1)
            whole.append(" ".join(words[start:stop]))
            start = stop
        return whole

    def _is_file(self, path: str) -> bool:
        function = FUNCTION_IN_FILE.fullmatch(path)
        return bool(path) and os.path.isfile(
            os.path.join(self.folder, function[1] if function else path)
        )


def split_command(text: str) -> list[str]:
    """Words as a shell would cut them, but on Windows a backslash is part of a path."""
    expanded = _HOME.sub(lambda found: found[1] or shlex.quote(os.path.expanduser(found[0])), text)
    lexer = shlex.shlex(expanded, posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    lexer.escape = "" if os.sep == "\\" else "\\"
    try:
        words = list(lexer)
    except ValueError as error:
        raise UsageError(f"Cannot read the command {quoted(text)}: {str(error).lower()}.") from None
    if "\0" in text or words[:1] == [""]:
        raise UsageError(f"{quoted(text)} is not a command.")
    return words


def _as_the_system_has_it(text: str) -> str:
    """A line from a UTF-8 file names files in UTF-8, even where the locale is ASCII."""
    try:
        os.fsencode(text)
    except UnicodeEncodeError:
        return os.fsdecode(text.encode(errors="surrogateescape"))
    return text
