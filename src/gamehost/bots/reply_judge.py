"""Judging the replies of a bot that is fed a trace, as far as the trace allows."""

from contextlib import suppress
from time import monotonic
from typing import Any

import msgspec

from gamehost.bots import diagnosis
from gamehost.bots.python_messages import check_return_value
from gamehost.bots.python_runner import Seat
from gamehost.bots.trace import Answer, Refused, Sent, Trace
from gamehost.core.errors import PLUGIN_FAILURES, IllegalMove, RecordError
from gamehost.core.jsonline import UNREADABLE, cause_of
from gamehost.core.text import quoted
from gamehost.protocol.requests import (
    MoveRequest,
    ProtocolError,
    RulesRequest,
    check_turn_id,
    parse_request,
)


class _Message(msgspec.Struct):
    """What judging needs of a line to the bot."""

    type: str
    id: int = 0
    legal: list[str] = []
    time_ms: int | None = None


class _TracedTurn(msgspec.Struct):
    """One sending of a turn, with the move that the traced bot made and any refusal of it."""

    message: _Message
    line: str
    move: str | None = None
    refusal: str | None = None


class ReplyJudge:
    """Takes the bot's lines in order. `failure` is the first that a match would have refused."""

    def __init__(self, trace: Trace) -> None:
        self.failure = ""
        self._start_line = ""
        self._turns: list[_TracedTurn] = []
        self._answered = 0
        self._read(trace)
        self._last_heard = monotonic()

    def hear(self, line: bytes) -> str:
        """A remark on the line, with the time since the one before."""
        took_ms = (monotonic() - self._last_heard) * 1000
        remark = f"{took_ms:,.0f} ms" if took_ms >= 1 else "under 1 ms"
        remark += "" if self._answered or self.failure else " with start-up"
        if not self.failure:  # after one, there is no telling which turn a line is for
            try:
                remark = self._judge(line, remark, took_ms)
            except ProtocolError as error:
                self.failure = diagnosis.bad_reply(line, error.code, str(error))
                remark = f"{remark}: refused"
        self._last_heard = monotonic()
        return remark

    def unanswered(self) -> str:
        if self._answered == len(self._turns):
            return ""
        return f"It gave no move for turn {self._turns[self._answered].message.id}."

    def _read(self, trace: Trace) -> None:
        turns = self._turns
        for entry in trace.entries:
            if isinstance(entry, Sent):
                try:
                    message = msgspec.json.decode(entry.line, type=_Message)
                except UNREADABLE as error:
                    raise RecordError(f"The trace's input is damaged: {cause_of(error)}.") from None
                if message.type == "start":
                    self._start_line = entry.line
                elif message.type == "turn":
                    turns.append(_TracedTurn(message, entry.line))
            elif turns and isinstance(entry, Answer):
                turns[-1].move = entry.move
            elif turns and isinstance(entry, Refused) and entry.code == "illegal_move":
                turns[-1].refusal = entry.message

    def _judge(self, line: bytes, took: str, took_ms: float) -> str:
        check_return_value(line)
        request = parse_request(line)
        waiting = self._turns[self._answered : self._answered + 2]
        if isinstance(request, RulesRequest):
            # A turn that was met with a question was sent again.
            self._answered += len(waiting) == 2 and waiting[0].message.id == waiting[1].message.id
            return f"{took}: a question"
        if not isinstance(request, MoveRequest):
            raise ProtocolError("bad_request", "That is not a move.")
        if not waiting:
            raise ProtocolError("unasked", "No turn was waiting for an answer.")
        turn = waiting[0]
        self._answered += 1
        check_turn_id(request, turn.message.id)
        remarks = [f"turn {turn.message.id}: {took}"]
        if turn.message.time_ms is not None and took_ms > turn.message.time_ms:
            remarks.append(f"over the {turn.message.time_ms:,} ms that it had")
        if not self._is_known_to_be_legal(request.move, turn):
            remarks.append("not in `legal`, and only the game could tell if it is a move")
        if turn.move not in (None, request.move):
            remarks.append(f"the trace has {quoted(turn.move)}")
        return "; ".join(remarks)

    def _is_known_to_be_legal(self, move: str, turn: _TracedTurn) -> bool:
        """Raises ProtocolError if it is known not to be."""
        if move == turn.move and turn.refusal:
            raise ProtocolError("illegal_move", turn.refusal)
        if move == turn.move or move in turn.message.legal:
            return True
        # A game may take other spellings. It may also be missing here, or unable to imagine.
        refusal = None
        with suppress(*PLUGIN_FAILURES):
            seat = Seat(_decode(self._start_line))
            turns = [seat.turn(_decode(each.line)) for each in self._turns[: self._answered]]
            table = turns[-1].imagine()
            try:
                table.play(move)
            except IllegalMove as error:
                refusal = str(error)
            else:
                return True
        if refusal:
            raise ProtocolError("illegal_move", refusal)
        return False


_decode = msgspec.json.Decoder(dict[str, Any]).decode
