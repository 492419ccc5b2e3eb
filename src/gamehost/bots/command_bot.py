"""A player that is a program, which the host starts and speaks the protocol to."""

import errno
import os
import re
import shlex
import signal
from collections.abc import Callable
from math import inf
from time import monotonic

from msgspec.structs import replace

from gamehost.bots.limits import BotLimits
from gamehost.bots.process import BotProcess, stop
from gamehost.core.errors import IllegalMove, UsageError
from gamehost.core.game import Event, View
from gamehost.core.outcome import FaultKind, Outcome
from gamehost.core.players import Fault, Player
from gamehost.core.text import printable, quoted
from gamehost.core.turns import Reply, SeatContext, Turn
from gamehost.protocol import messages
from gamehost.protocol.requests import MoveRequest, ProtocolError, check_turn_id, parse_request

_SHOWN_CHARS = 200
_STDERR_LINES = 10
# JavaScript, Java and C# name the error first, so a long stack would push it out of sight.
_DEEP_STACK = re.compile(r"^((?:[ \t]+at .*\n){2})(?:[ \t]+at .*\n){2,}", re.MULTILINE)
_LONGEST_TIME_MS = 2**31 - 1

_FIXES = {
    "bad_json": "Write only moves to stdout, each one line of UTF-8, and log to stderr.",
    "bad_request": 'Write only moves to stdout, as {"move":"..."}, and log to stderr.',
    "too_long": "End each reply with a newline, and log to stderr.",
    "stale_id": "Answer each turn once, with its own id.",
    "illegal_move": "Choose from the turn's `legal`.",
    "unasked": "Answer each `turn` once and no other message, and log to stderr.",
}
_START_FIXES = {
    errno.ENOENT: "Check its name, PATH, and a script's #! line.",
    errno.EACCES: "Make it executable, or put its interpreter first.",
    errno.ENOEXEC: "Give a script a #! line, or put its interpreter first.",
}


class CommandBot(Player):
    """Its process lasts from game to game. After a fault, the next game gets a new one."""

    def __init__(self, command: str, limits: BotLimits, log: Callable[[bytes], None]) -> None:
        """Starts the process, or raises UsageError."""
        self.process: BotProcess | None = None
        self._command = split_command(limits.wrap or "") + split_command(command)
        self._limits = limits
        self._log = log
        self._failure = ""  # why there is no process
        self._answered_in_game = False
        self._retrying = False
        self._awaited = False
        self._launch()
        if not self.process:
            raise UsageError(self._failure)

    def start(self, context: SeatContext) -> None:
        if self._awaited:  # the last game was dropped while it thought, and a reply may yet come
            self._stop()
        if not self.process:
            self._launch()
        self._seat = context.seat
        self._answered_in_game = self._retrying = False
        if self.process:
            self.process.send(messages.start_line(context))

    def choose(self, turn: Turn) -> Reply:
        process = self.process
        if not process:
            raise Fault("crash", self._failure)
        if not self._retrying:
            self._begin_move()
        self._retrying = False
        try:
            while self.warm and (unasked := process.read_line(0)):
                self._line = unasked
                self._refuse("unasked", "No turn was waiting for an answer.")
            while True:
                try:
                    return self._ask(process, turn)
                except ProtocolError as error:
                    self._refuse(error.code, str(error))
                    turn = replace(turn, events=[])
        except EOFError:
            raise self._crash(process) from None

    def refused(self, error: IllegalMove) -> None:
        self._refuse(error.code, str(error))
        self._retrying = True

    def end(self, events: list[Event], view: View, outcome: Outcome) -> None:
        if self.process:
            self.process.send(messages.end_line(self._seat, events, view, outcome))

    def _launch(self) -> None:
        self.warm = False  # whether this process has answered yet
        self._turn_id = 0
        try:
            self.process = BotProcess(self._command, self._log)
        except OSError as error:
            fix = _START_FIXES.get(error.errno or 0, "")
            program = quoted(self._command[0], _SHOWN_CHARS)
            self._failure = f"Cannot start {program}: {error.strerror}. {fix}".strip()
        else:
            self.process.send(messages.HELLO_LINE)

    def _begin_move(self) -> None:
        limits = self._limits
        self._turn_id += 1
        self._retries_left = limits.retries
        self._allowed = (limits.move_time or inf) + (0 if self.warm else limits.startup_time)
        self._deadline = monotonic() + self._allowed

    def _ask(self, process: BotProcess, turn: Turn) -> Reply:
        left = self._deadline - monotonic()
        if left < 0:
            raise self._timeout(process)
        time_ms = None if left == inf else round(min(left * 1000, _LONGEST_TIME_MS))
        process.send(messages.turn_line(self._turn_id, turn, time_ms))
        self._awaited = True
        line = process.read_line(self._deadline)
        if line is None:
            raise self._timeout(process)
        self._line, self._awaited = line, False
        request = parse_request(line)
        if not isinstance(request, MoveRequest):
            raise ProtocolError("bad_request", "A bot that the host starts may only send moves.")
        check_turn_id(request, self._turn_id)
        self.warm = self._answered_in_game = True
        return Reply(request.move, request.say)

    def _refuse(self, code: str, reason: str) -> None:
        """Tell the bot what was wrong with its last line, or fault it if it has no try left."""
        if not self._retries_left:
            line = self._line[: 4 * _SHOWN_CHARS].strip().decode(errors="backslashreplace")
            shown = f"It wrote {quoted(line, _SHOWN_CHARS)}."
            raise self._fault("illegal", f"{shown} {reason.rstrip('.')}. {_FIXES[code]}")
        assert self.process
        self._retries_left -= 1
        self.process.send(messages.error_line("stale_id" if code == "unasked" else code, reason))

    def _timeout(self, process: BotProcess) -> Fault:
        if process.mid_line:
            fix = "It left a line unfinished: end each reply with a newline."
        elif self.warm:
            fix = "Flush after each line and answer within `time_ms`, or raise --move-time."
        else:
            fix = (
                "Read a line at a time and flush after each line. "
                "If it is slow to start, raise --startup-time."
            )
        return self._fault("timeout", f"It gave no move in {self._allowed:g} s. {fix}")

    def _crash(self, process: BotProcess) -> Fault:
        exited = process.exits_within(1)
        self._stop()
        status = process.exit_status if exited else None
        when = " between games" if self.warm and not self._answered_in_game else ""
        if status is None:
            cause = "It closed its stdout. Keep it open until the end of input."
        elif status < 0:
            cause = f"It was killed by signal {-status} ({signal.strsignal(-status)})."
        elif status:
            cause = f"It exited with status {status}."
        else:
            cause = f"It exited{when}. Keep reading until the end of input: more games may follow."
        return Fault("crash", cause + _last_words(process))

    def _fault(self, kind: FaultKind, cause: str) -> Fault:
        process = self.process
        assert process
        self._stop()
        return Fault(kind, cause + _last_words(process))

    def _stop(self) -> None:
        if self.process:
            stop([self.process])
        self.process, self._awaited = None, False


def split_command(text: str) -> list[str]:
    """Words as a shell would cut them, but on Windows a backslash is part of a path."""
    lexer = shlex.shlex(text, posix=True)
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


def _last_words(process: BotProcess) -> str:
    text = _DEEP_STACK.sub(r"\1    ...\n", process.stderr_tail.decode(errors="replace"))
    lines = [line for line in text.splitlines() if line.strip()][-_STDERR_LINES:]
    shown = [f"\n  | {printable(line.expandtabs(4))[:_SHOWN_CHARS]}" for line in lines]
    return "\nThe last of its stderr:" + "".join(shown) if shown else ""
