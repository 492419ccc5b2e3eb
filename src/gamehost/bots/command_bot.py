"""A player that is a program, which the host starts and speaks the protocol to."""

from collections.abc import Callable
from math import inf
from time import monotonic

from msgspec.structs import replace

from gamehost.bots import diagnosis, python_messages
from gamehost.bots.command_line import BotCommand
from gamehost.bots.limits import BotLimits
from gamehost.bots.process import BotProcess, stop
from gamehost.bots.spare_answers import SpareAnswers
from gamehost.bots.trace import TraceWriter
from gamehost.core.errors import IllegalMove, UsageError
from gamehost.core.game import Event, View
from gamehost.core.outcome import FaultKind, Outcome
from gamehost.core.players import Fault, Player
from gamehost.core.setup import PlayerSpec
from gamehost.core.text import printable
from gamehost.core.turns import Reply, SeatContext, Turn
from gamehost.protocol import messages
from gamehost.protocol.requests import (
    MoveRequest,
    ProtocolError,
    RulesRequest,
    check_turn_id,
    parse_request,
)

_START_POLL_SECONDS = 0.002
_QUICK_MOVE_SECONDS = 0.005  # too short to fill much memory


class CommandBot(Player):
    """Its process lasts from game to game. After a fault, the next game gets a new one."""

    def __init__(
        self,
        spec: PlayerSpec,
        command: BotCommand,
        limits: BotLimits,
        log: Callable[[bytes], None],
        trace: TraceWriter | None,
    ) -> None:
        """Starts the process, or raises UsageError."""
        self.process: BotProcess | None = None
        self.trace = trace
        self._spec = spec
        self._command = command
        self._limits = limits
        self._log = log
        self._failure = ""  # why there is no process
        self._answered_in_game = False
        self._retrying = False
        self._awaited = False
        self._launch()
        if not self.process:
            raise UsageError(self._failure)

    def check_loads(self) -> None:
        """Raise UsageError if this is a function that cannot be loaded. For before any game."""
        process = self.process
        if not (process and self._command.function) or self._games:
            return
        process.send(python_messages.LOADED_LINE)
        deadline = monotonic() + self._limits.seconds_for_move(is_first=True)
        try:
            if process.read_line(deadline) != python_messages.LOADED_LINE.strip():
                self._stop()  # what it would write next is no move; its games will show the fault
        except EOFError:
            raise UsageError(
                f"Cannot load {printable(self._command.text)}. {self._crash(process)}"
            ) from None

    def start(self, context: SeatContext) -> None:
        if self._awaited:  # the last game was dropped while it thought, and a reply may yet come
            self._stop()
        if not self.process:
            self._launch()
        self._context = context
        self._answered_in_game = self._retrying = False
        if self.trace:
            self.trace.begin(context.name, context.seat, self._spec.name, self._games)
        self._games += 1
        if self._command.function:
            self._send(python_messages.key_line(context))
        self._send(messages.start_line(context))

    def choose(self, turn: Turn) -> Reply:
        process = self.process
        if not process:
            raise self._fault("crash", self._failure)
        try:
            if not self._retrying:
                self._let_spare_answers_pass(process)
                self._begin_move(turn)
            self._retrying = False
            self._refuse_unasked_lines(process)
            while (request := self._ask(process, turn)) is None:
                self._spare.expect_one()
                turn = replace(turn, events=[])
        except EOFError:
            raise self._crash(process) from None
        # With a spare answer awaited, what is unread may be only a copy of the turn.
        if request.id is None and not self._spare.awaited and process.has_unread_input():
            self._fault_out_of_step("It had not read its turn yet")
        return self._accept(process, request)

    def refused(self, error: IllegalMove) -> None:
        self._refuse(error.code, str(error))
        self._retrying = True

    def end(self, events: list[Event], view: View, outcome: Outcome) -> None:
        self._send(messages.end_line(self._context.seat, events, view, outcome))

    def _launch(self) -> None:
        self.warm = False  # whether this process has answered yet
        self._games = self._turn_id = 0
        self._spare = SpareAnswers(self._limits.move_time)
        command, limits = self._command, self._limits
        if problem := diagnosis.missing_file(command, limits):
            self._failure = problem
            return
        try:
            self.process = BotProcess(command.launch(limits), self._log_stderr, limits.memory_limit)
        except UsageError as error:
            self._failure = str(error)
        except OSError as error:
            label = self._spec.name if self._spec.labelled else ""
            self._failure = diagnosis.cannot_start(command, limits, label, error)
        else:
            self._send(messages.HELLO_LINE)

    def _log_stderr(self, chunk: bytes) -> None:
        self._log(chunk)
        if self.trace:
            self.trace.stderr(chunk)

    def _send(self, line: bytes) -> None:
        if self.process:
            if self.trace:
                self.trace.sent(line)
            self.process.send(line)

    def _receive(self, process: BotProcess, deadline: float) -> bool:
        """Put the bot's next line in `_line`. False if there is none by the deadline."""
        line = process.read_line(deadline)
        if line is None:
            return False
        self._line = line
        if self.trace:
            process.catch_up_on_stderr()
            self.trace.received(line)
        return True

    def _begin_move(self, turn: Turn) -> None:
        if self._command.function and (position := python_messages.position_line(turn)):
            self._send(position)
        limits = self._limits
        self._turn_id += 1
        self._retries_left = limits.retries
        self._may_ask = True  # once a move, or a flood of questions would fill the host's memory
        self._allowed = limits.seconds_for_move(is_first=not self.warm)
        self._began = monotonic()
        self._deadline = self._began + self._allowed

    def _let_spare_answers_pass(self, process: BotProcess) -> None:
        spare = self._spare
        while spare.awaited and self._receive(process, spare.deadline()):
            spare.heard(self._line)
            if monotonic() > spare.deadline():  # a flood of lines has no end
                break
        spare.stop_waiting()

    def _refuse_unasked_lines(self, process: BotProcess) -> None:
        """What a new process writes before it has read its `start` is no answer either."""
        while True:
            starting = not self.warm and process.has_unread_input()
            if monotonic() > self._deadline:
                raise self._timeout(process)
            if self._receive(process, monotonic() + _START_POLL_SECONDS if starting else 0):
                self._refuse_unasked_line()
            elif not starting:
                return

    def _refuse_unasked_line(self) -> None:
        if self._spare.drop_by_id(self._line, self._turn_id):
            return
        if self._spare.is_overdue(self._line):
            self._fault_out_of_step("It has answered one turn twice")
        if not self._answer_question():
            self._refuse("unasked", "No turn was waiting for an answer.")

    def _ask(self, process: BotProcess, turn: Turn) -> MoveRequest | None:
        """The bot's move, or None if it wrote something else and is to get the turn again."""
        left = self._deadline - monotonic()
        if left < 0:
            raise self._timeout(process)
        time_ms = None if left == inf else messages.in_milliseconds(left)
        self._send(messages.turn_line(self._turn_id, turn, time_ms))
        self._awaited = True
        while self._receive(process, self._deadline):
            if not self._spare.drop_by_id(self._line, self._turn_id):
                self._awaited = False
                return self._read_move()
        raise self._timeout(process)

    def _read_move(self) -> MoveRequest | None:
        try:
            if self._command.function:
                python_messages.check_return_value(self._line)
            request = parse_request(self._line)
            if isinstance(request, MoveRequest):
                check_turn_id(request, self._turn_id)
                return request
            if not self._answer_question():
                raise ProtocolError(
                    "bad_request",
                    "A bot that the host starts may only send moves, "
                    "or ask once a turn for its game's rules.",
                )
        except ProtocolError as error:
            self._refuse(error.code, str(error))
        return None

    def _answer_question(self) -> bool:
        """Answer the last line, if it is a question that the bot may ask."""
        try:
            request = parse_request(self._line)
        except ProtocolError:
            return False
        context = self._context
        is_question = isinstance(request, RulesRequest) and request.game in (None, context.name)
        if not (is_question and self._may_ask):
            return False
        self._may_ask = False
        self._send(messages.rules_line(context.name, context.game))
        return True

    def _accept(self, process: BotProcess, request: MoveRequest) -> Reply:
        seconds = monotonic() - self._began
        if process.memory and (seconds > _QUICK_MOVE_SECONDS or not self.warm):
            process.memory.check()
            if process.memory.excess:
                raise self._crash(process)
        self._spare.answered(seconds, has_id=request.id is not None)
        self.warm = self._answered_in_game = True
        if self.trace:
            self.trace.answer(request.move, seconds, request.note)
        return Reply(request.move, request.say)

    def _refuse(self, code: str, reason: str) -> None:
        """Tell the bot what was wrong with its last line, or fault it if it has no try left."""
        if self.trace:
            self.trace.refused(code, reason)
        if not self._retries_left:
            raise self._fault("illegal", diagnosis.bad_reply(self._line, code, reason))
        self._retries_left -= 1
        self._send(messages.error_line("stale_id" if code == "unasked" else code, reason))

    def _fault_out_of_step(self, evidence: str) -> None:
        """No retry can help, since earlier moves may have gone to the wrong turns."""
        self._retries_left = 0
        self._refuse("out_of_step", f"{evidence}, so it is out of step.")

    def _timeout(self, process: BotProcess) -> Fault:
        cause = diagnosis.no_reply(self._allowed, process.mid_line, self.warm)
        return self._fault("timeout", cause)

    def _crash(self, process: BotProcess) -> Fault:
        exited = process.exits_within(1)
        stop([process])
        between_games = self.warm and not self._answered_in_game
        cause = diagnosis.ended(process.exit_status if exited else None, between_games)
        return self._fault("crash", cause)

    def _fault(self, kind: FaultKind, cause: str) -> Fault:
        process = self.process
        self._stop()
        if process:
            if process.memory and process.memory.excess:
                kind, limit = "crash", self._limits.memory_limit or 0
                cause = diagnosis.over_memory(process.memory.excess, limit)
            elif not self.warm:
                cause += diagnosis.mistyped(self._command)
            cause += diagnosis.last_words(process.stderr_tail)
        if self.trace:
            self.trace.fault(kind, cause)
        return Fault(kind, cause)

    def _stop(self) -> None:
        if self.process:
            stop([self.process])
        self.process, self._awaited = None, False
