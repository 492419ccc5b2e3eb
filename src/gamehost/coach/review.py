"""One seat's game, with each move set beside the adviser's, and luck told apart from play."""

from collections.abc import Callable
from functools import cached_property
from math import fsum
from statistics import fmean

import msgspec

from gamehost.coach.grading import (
    ERROR_GRADES,
    Grade,
    RatedMove,
    accuracy,
    grading_scale,
    rate,
)
from gamehost.core.errors import NoHint
from gamehost.core.hints import Adviser
from gamehost.core.parts import SEARCH_ADVISER, adviser_of
from gamehost.core.table import is_endless
from gamehost.core.turns import Hint
from gamehost.records.playback import Playback

Progress = Callable[[int], None]  # is told how many of the record's moves have been gone through


class Review(msgspec.Struct, dict=True):
    """`baseline` - `loss` + `luck` = `result`, wherever there is a baseline."""

    seat: int
    made: int  # the moves that the player made itself, rated or not
    unrated: int  # those that the adviser was asked about, and did not value
    moves: list[RatedMove]
    course: list[float]  # how the seat stood at each rated move
    course_title: str
    unit: str
    result: float
    baseline: float | None  # the result of best play with even luck
    is_exact: bool
    is_finished: bool  # or endless, and so counted as it stands
    has_fault: bool
    adviser_failure: str | None

    @property
    def loss(self) -> float:
        return fsum(move.loss for move in self.moves)

    @property
    def sure_loss(self) -> float:
        return fsum(move.sure_loss for move in self.moves)

    @property
    def random_loss(self) -> float:
        return fsum(move.random_loss for move in self.moves)

    @property
    def luck(self) -> float | None:
        """Each change of value between a move and the next choice is luck, and these sum to it."""
        return None if self.baseline is None else self.result - self.baseline + self.loss

    @property
    def accuracy(self) -> float | None:
        return accuracy(self.sure_loss, self.random_loss) if self.moves else None

    @property
    def measures(self) -> list[str]:
        return list(dict.fromkeys(move.measure for move in self.moves))

    @cached_property
    def scale(self) -> float:
        return grading_scale(self.moves)

    def grade(self, move: RatedMove) -> Grade:
        return move.grade(self.scale)

    def errors(self) -> list[RatedMove]:
        """The inaccuracies, mistakes and blunders, in the order of play."""
        return [move for move in self.moves if self.grade(move) in ERROR_GRADES]


def review_seat(playback: Playback, seat: int, progress: Progress = lambda done: None) -> Review:
    """Play a record through, which must be at its start. Raises `NoHint` if there is no adviser."""
    loop, table = playback.loop, playback.table
    adviser = Adviser(playback.setup)
    # The search has no memory to keep up, and would spend its whole budget on a forced move.
    skips_forced = adviser_of(playback.setup.game) == SEARCH_ADVISER
    moves: list[RatedMove] = []
    leads: list[float] = []
    made, forced, failure, last_hint = 0, 0, None, Hint((), "")
    for turn, played in playback.turns(seat):
        if loop.faults[seat]:
            continue
        made += 1
        progress(loop.move_count - 1)
        if skips_forced and len(turn.legal) == 1 and not turn.forms:
            forced += 1
            continue
        try:
            hint = adviser.hint(turn)
            rated = rate(hint, loop.move_count, played)
        except NoHint as error:
            failure = failure or (str(error) if error.__cause__ else None)
            continue
        if rated:
            moves.append(rated)
            leads.append(_lead(table.scores(), seat))
            last_hint = hint if hint.unit or hint.par is not None else last_hint

    scores, is_whole = table.scores(), loop.outcome is not None and not loop.faults[seat]
    is_exact = last_hint.par is not None and len(moves) == made
    result, baseline = scores[seat], None
    if is_exact:
        result, baseline = result if is_whole else moves[-1].value, last_hint.par
    elif last_hint.unit and table.seats > 1 and not playback.setup.game.cooperative:
        baseline = None if loop.faults[seat] else fmean(scores)
    if is_exact or len(set(leads[:-1])) < 2:  # the scores say little until the end
        course, title = [move.value for move in moves], moves[0].measure if moves else ""
    else:
        course, title = leads, "lead over the others" if table.seats > 1 else "score"
    return Review(
        seat,
        made,
        made - forced - len(moves),
        moves,
        course,
        title,
        last_hint.unit,
        result,
        baseline,
        is_exact,
        is_finished=loop.outcome is not None or (is_endless(table) and any(scores)),
        has_fault=bool(loop.faults[seat]),
        adviser_failure=failure,
    )


def _lead(scores: list[float], seat: int) -> float:
    return scores[seat] - fmean(scores[:seat] + scores[seat + 1 :] or [0])
