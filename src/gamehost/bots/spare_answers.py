"""Keeping a bot's answers in step with its turns, when a turn was sent more than once.

After a line that is no move, the host sends the turn again. It cannot know whether that line was
the bot's answer, or a log line with the answer still to come. In the second case the bot answers
both copies, and the spare answer must not be played on a later turn.
"""

from math import inf
from time import monotonic

from gamehost.protocol.requests import MoveRequest, ProtocolError, parse_request

_LEAST_WAIT_SECONDS = 1.0
_SLOWEST_MOVES_TO_WAIT = 3


class SpareAnswers:
    """For one process: the copies of past turns that it may yet answer.

    An answer with an `id` shows which turn it is for. One without is waited for, before the next
    turn is sent.
    """

    def __init__(self, move_time: float | None) -> None:
        self.awaited = 0
        self._overdue = 0  # not waited for any longer
        self._move_time = move_time or inf
        self._slowest = 0.0
        self._last_heard = 0.0

    def expect_one(self) -> None:
        self.awaited += 1

    def answered(self, seconds: float, has_id: bool) -> None:
        """The bot's move has come, after `seconds`."""
        self._slowest = max(self._slowest, seconds)
        self._last_heard = monotonic()
        if has_id:
            self.stop_waiting()

    def deadline(self) -> float:
        likely = max(_LEAST_WAIT_SECONDS, _SLOWEST_MOVES_TO_WAIT * self._slowest)
        return self._last_heard + min(likely, self._move_time)

    def heard(self, line: bytes) -> None:
        """A line came during the wait. Whatever led to the copy may well be written again."""
        if _as_move(line):
            self.awaited -= 1
            self._last_heard = monotonic()

    def stop_waiting(self) -> None:
        self._overdue += self.awaited
        self.awaited = 0

    def drop_by_id(self, line: bytes, turn_id: int) -> bool:
        """True if `line` is a spare answer to a turn before `turn_id`, and says so itself."""
        move = _as_move(line) if self._overdue else None
        if move is None or move.id is None or move.id >= turn_id:
            return False
        self._overdue -= 1
        return True

    def is_overdue(self, unasked_line: bytes) -> bool:
        """True if this may be a spare answer that came late, so that moves went to wrong turns."""
        move = _as_move(unasked_line) if self._overdue else None
        return move is not None and move.id is None


def _as_move(line: bytes) -> MoveRequest | None:
    try:
        request = parse_request(line)
    except ProtocolError:
        return None
    return request if isinstance(request, MoveRequest) else None
