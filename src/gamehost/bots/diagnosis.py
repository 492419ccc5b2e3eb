"""What went wrong with a started bot, in words that its writer can act on."""

# ruff: noqa: PTH112, PTH113, PTH118 - a Path raises on an overlong name

import errno
import os
import re
import shlex
import shutil
import signal
from pathlib import Path

from gamehost.bots.command_line import BotCommand, split_command
from gamehost.bots.limits import BotLimits
from gamehost.core.text import printable, quoted

_SHOWN_CHARS = 200
_STDERR_LINES = 10
# JavaScript, Java and C# name the error first, so a long stack would push it out of sight.
_DEEP_STACK = re.compile(r"^((?:[ \t]+at .*\n){2})(?:[ \t]+at .*\n){2,}", re.MULTILINE)
_INTERPRETERS = {".py": "python3", ".js": "node", ".sh": "sh", ".jar": "java -jar"}
_PROMPT = re.compile(r"(?:\([\w.-]+\) )?(?:\S*[$%>]|PS .*?>)\s+(?=\S)")
_WINDOWS_PATH = re.compile(r"(?<!\S)[\w.-]+\\[\w.]")

_REPLY_FIXES = {
    "bad_json": "Write only moves to stdout, each one line of UTF-8, and log to stderr.",
    "bad_request": 'Write only moves to stdout, as {"move":"..."}, and log to stderr.',
    "too_long": "End each reply with a newline, and log to stderr.",
    "stale_id": "Answer each turn once, with its own id.",
    "illegal_move": "Choose from the turn's `legal`.",
    "unasked": "Answer each `turn` once and no other message, and log to stderr.",
    "out_of_step": "Send each turn's `id` back with its move, and log to stderr.",
}


def bad_reply(line: bytes, code: str, reason: str) -> str:
    if code == "not_text":  # the line is not the bot's own
        return f"{reason} Return a string from `turn.legal`, or a Reply that holds one."
    text = line[: 4 * _SHOWN_CHARS].strip().decode(errors="backslashreplace")
    return f"It wrote {quoted(text, _SHOWN_CHARS)}. {reason.rstrip('.')}. {_REPLY_FIXES[code]}"


def no_reply(seconds: float, mid_line: bool, warm: bool) -> str:
    if mid_line:
        fix = "It left a line unfinished: end each reply with a newline."
    elif warm:
        fix = "Flush after each line and answer within `time_ms`, or raise --move-time."
    else:
        fix = (
            "Read a line at a time and flush after each line. "
            "If it is slow to start, raise --startup-time."
        )
    return f"It gave no move in {seconds:g} s. {fix}"


def ended(status: int | None, between_games: bool) -> str:
    """`status` is None if the process was still running."""
    if status is None:
        return "It closed its stdout. Keep it open until the end of input."
    if status < 0:
        return f"It was killed by signal {-status} ({signal.strsignal(-status)})."
    if (number := status - 128) in signal.valid_signals():  # as a shell or bubblewrap tells it
        return f"It exited with status {status}: signal {number} ({signal.strsignal(number)})."
    if status:
        return f"It exited with status {status}."
    when = " between games" if between_games else ""
    return f"It exited{when}. Keep reading until the end of input: more games may follow."


def over_memory(used: int, limit: int) -> str:
    return (
        f"It went over the memory limit: with its children it held {used / 2**20:,.0f} MiB, "
        f"and --memory-limit allows {limit / 2**20:,.0f} MiB."
    )


def last_words(stderr: bytes, source: str = "its stderr") -> str:
    text = _DEEP_STACK.sub(r"\1    ...\n", stderr.decode(errors="replace"))
    lines = [line for line in text.splitlines() if line.strip()][-_STDERR_LINES:]
    shown = [f"\n  | {printable(line.expandtabs(4))[:_SHOWN_CHARS]}" for line in lines]
    return f"\nThe last of {source}:" + "".join(shown) if shown else ""


def without_last_words(message: str) -> str:
    return message.partition("\n")[0]


def mistyped(command: BotCommand) -> str:
    """Advice on a command that has failed, where its text shows a likely cause."""
    text = command.text
    if prompt := _PROMPT.match(text):
        return f" Leave out the shell's prompt: write {quoted(text[prompt.end() :], _SHOWN_CHARS)}."
    if os.name != "nt" and _WINDOWS_PATH.search(text):
        forward = quoted(text.replace("\\", "/"), _SHOWN_CHARS)
        return f" On this system a path has forward slashes: write {forward}."
    if re.search("[\u2018\u2019\u201c\u201d]", text):
        return " It has a word processor's curly quotes: use straight ones."
    if not command.shell_syntax:
        return ""
    return (
        f" No shell runs a bot's command, so {quoted(command.shell_syntax)} was passed on as it "
        f"stands. For a shell, use: sh -c {printable(shlex.quote(command.text))}"
    )


def missing_file(command: BotCommand, limits: BotLimits) -> str:
    """What is wrong in the command's paths, if that shows before it is started."""
    if limits.wrap:  # which may show the bot other files
        return ""
    opening = f"Cannot start {quoted(command.text, _SHOWN_CHARS)}: there is no"
    if not os.path.isdir(command.folder):
        return f"{opening} folder {quoted(command.subfolder or command.home, _SHOWN_CHARS)}."
    if command.function and not os.path.isfile(os.path.join(command.folder, command.function[1])):
        return f"{opening} file {quoted(command.function[1], _SHOWN_CHARS)}."
    return ""


def cannot_start(command: BotCommand, limits: BotLimits, label: str, error: OSError) -> str:
    """`label` is the player's name, if one was given."""
    program = split_command(limits.wrap)[0] if limits.wrap else command.words[0]
    path = os.path.join(command.folder, program)
    opening = f"Cannot start {quoted(program, _SHOWN_CHARS)}:"
    if os.path.isdir(path) and program == command.words[0]:
        return f"{opening} it is a folder. {_what_to_start(program, Path(path))}"
    advice = mistyped(command)
    fix = "" if advice and not command.shell_syntax else _start_fix(program, path, error.errno)
    if limits.sandbox and "/" not in program and shutil.which(program):
        fix = "It is installed outside the system's folders, where --sandbox does not look."
    program_follows = command.words[1:] and _is_program(command.words[1], command.folder)
    if label.isidentifier() and program_follows and not advice:
        fix += (
            f" {quoted(label)} was read as the player's name. "
            f'To set a variable, use "env {label}={printable(command.text)}".'
        )
    return f"{opening} {error.strerror}. {fix}".strip() + advice


def _start_fix(program: str, path: str, number: int | None) -> str:
    if os.name == "nt":  # it reads no #! line
        if os.path.isfile(path):
            return 'Put its interpreter first, as in "python bot.py".'
        return "Check its name and PATH."
    if "/" not in program and os.path.isfile(path):
        interpreter = not os.access(path, os.X_OK) and _INTERPRETERS.get(Path(program).suffix)
        line = (f"{interpreter} " if interpreter else "./") + shlex.quote(program)
        return f'A bare name is sought on PATH alone. Start it as in "{printable(line)}".'
    if program in ("py", "python", "python.exe") and shutil.which("python3"):
        return "Here it is called python3."
    if number == errno.ENOENT and os.path.isfile(path):
        return "Its #! line names a missing interpreter, or ends in a Windows line ending."
    return {
        errno.ENOENT: "Check its name and PATH.",
        errno.EACCES: "Make it executable, or put its interpreter first.",
        errno.ENOEXEC: "Give a script a #! line, or put its interpreter first.",
    }.get(number or 0, "")


def _what_to_start(typed: str, folder: Path) -> str:
    scripts = sorted(path for path in folder.glob("*.*") if path.suffix in _INTERPRETERS)
    script = min(scripts, key=lambda path: path.stem not in ("bot", "main"), default=None)
    start = f"{_INTERPRETERS[script.suffix]} {shlex.quote(script.name)}" if script else "./bot"
    line = printable(f"cd {shlex.quote(typed)} && {start}")
    return (
        f'Name the command that starts its bot, as in "{line}". '
        "An entry's folder, with its command.txt, plays in `gamehost match` and `tournament`."
    )


def _is_program(word: str, folder: str) -> bool:
    return bool(shutil.which(os.path.join(folder, word) if "/" in word else word))
