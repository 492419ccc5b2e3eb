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
    is_rough,
    is_searched,
    rate,
)
from gamehost.coach.habits import Tendencies
from gamehost.coach.position import moves_in
from gamehost.core.errors import NoHint, PluginError
from gamehost.core.hints import Adviser
from gamehost.core.parts import traits_of
from gamehost.core.table import is_endless
from gamehost.core.turns import Turn
from gamehost.luck_measure import game_luck
from gamehost.records.playback import Playback

Progress = Callable[[int], None]  # is told how many of the record's moves have been gone through


class Review(msgspec.Struct, dict=True):
    """`par` - `loss` + `luck` = `result` where there is a par, or minus that if `low_wins`."""

    seat: int
    made: list[int]  # the numbers of the moves that the player made itself, rated or not
    unrated: list[int]  # those that the adviser was asked about, and did not value
    moves: list[RatedMove]
    course: list[float]  # how the seat stood at first, after each rated move, and perhaps at last
    course_title: str
    result: float
    par: float | None  # the result of best play with even luck, if the adviser is exact
    luck: float | None  # none until the end, since it tells of hidden cards
    is_rough: bool
    low_wins: bool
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
    def excused_loss(self) -> float:
        """What was lost by moves that are no errors."""
        return self.loss - fsum(move.loss for move in self.errors())

    @property
    def random_loss(self) -> float:
        return fsum(move.random_loss for move in self.moves)

    @property
    def accuracy(self) -> float | None:
        is_known = self.moves and not self.is_rough
        return accuracy(self.sure_loss, self.random_loss) if is_known else None

    @cached_property
    def scale(self) -> float:
        return grading_scale(self.moves)

    @cached_property
    def tendencies(self) -> Tendencies:
        tendencies = Tendencies()
        self.add_to(tendencies)
        return tendencies

    def add_to(self, tendencies: Tendencies) -> None:
        for move in self.moves:
            tendencies.add(move.habits, [(move.theme, move.loss)])

    def grade(self, move: RatedMove) -> Grade:
        return move.grade(self.scale)

    def errors(self) -> list[RatedMove]:
        """The inaccuracies, mistakes and blunders, in the order of play."""
        return [move for move in self.moves if self.grade(move) in ERROR_GRADES]


def review_seat(playback: Playback, seat: int, progress: Progress = lambda done: None) -> Review:
    """Play a record through, which must be at its start. Raises `NoHint` if there is no adviser."""
    reviewer = _Reviewer(playback, seat)
    for turn, played in playback.turns(seat):
        if not playback.loop.faults[seat]:
            progress(playback.loop.move_count - 1)
            reviewer.consider(turn, played)
    return reviewer.review()


class _Reviewer:
    """Follows a playback, and is handed each of the seat's turns once its move has been made."""

    def __init__(self, playback: Playback, seat: int) -> None:
        self._loop, self._record = playback.loop, playback.record
        self._seat = seat
        game, seats = playback.setup.game, playback.table.seats
        self._adviser = Adviser(playback.setup)
        # The search has no memory to keep up, and would spend its whole budget on a forced move.
        self._skips_forced = is_searched(game)
        self._is_rough = is_rough(playback.setup)
        self._has_rivals = seats > 1 and not game.cooperative
        self._made: list[int] = []
        self._unrated: list[int] = []
        self._moves: list[RatedMove] = []
        self._standings = [self._standing()]
        self._par: float | None = None
        self._failure: str | None = None

    def consider(self, turn: Turn, played: str) -> None:
        self._made.append(number := self._loop.move_count)
        if self._skips_forced and len(turn.legal) == 1 and not turn.forms:
            return
        try:
            hint = self._adviser.hint(turn)
            rated = rate(hint, number, played, self._is_rough)
        except NoHint as error:
            self._failure = self._failure or (str(error) if error.__cause__ else None)
            rated = None
        if rated is None:
            self._unrated.append(number)
            return
        self._moves.append(rated)
        self._standings.append(self._standing())
        self._par = hint.par

    def review(self) -> Review:
        loop, scores = self._loop, self._loop.table.scores()
        has_fault = bool(loop.faults[self._seat])
        par = None if self._unrated else self._par
        result, luck, sign = scores[self._seat], None, -1 if loop.setup.low_wins else 1
        if par is not None and (has_fault or loop.outcome is None):
            result = sign * self._moves[-1].value
        if par is not None and loop.outcome:  # each change of value between two choices is luck
            luck = sign * result - par + fsum(move.loss for move in self._moves)
        elif loop.outcome and traits_of(loop.setup.game).has_estimate:
            try:
                luck = game_luck(loop.setup, moves_in(self._record))[self._seat]
            except PluginError as error:
                self._failure = self._failure or f"The luck could not be measured. {error}"
        return Review(
            self._seat,
            self._made,
            self._unrated,
            self._moves,
            *self._course(None if par is None else sign * result),
            result,
            par,
            luck,
            self._is_rough,
            loop.setup.low_wins,
            is_finished=loop.outcome is not None or (is_endless(loop.table) and any(scores)),
            has_fault=has_fault,
            adviser_failure=self._failure,
        )

    def _course(self, exact_result: float | None) -> tuple[list[float], str]:
        """The adviser's values, if they are exact or the scores say nothing until the end."""
        if exact_result is None and len(set(self._standings[:-1])) > 1:
            title = "score against an even share" if self._has_rivals else "score"
            title += " (lower is better)" * self._loop.setup.low_wins
            return [*self._standings, self._standing()], title
        values = [move.best_value for move in self._moves[:1]]
        values += [move.value for move in self._moves]
        values += [] if exact_result is None else [exact_result]
        return values, self._moves[0].measure.name if self._moves else ""

    def _standing(self) -> float:
        scores = self._loop.table.scores()
        return scores[self._seat] - (fmean(scores) if self._has_rivals else 0)
