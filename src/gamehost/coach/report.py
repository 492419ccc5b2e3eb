"""Many reviews of one player, added up. `ReviewReport` is what `gamehost review --json` prints."""

from math import fsum
from statistics import fmean
from typing import NamedTuple

import msgspec

from gamehost.coach.candidates import Measure
from gamehost.coach.grading import ROUGH_CAVEAT, Grade, RatedMove, accuracy
from gamehost.coach.habits import HabitGap, Tendencies, ThemeLoss
from gamehost.coach.move_lines import Ratings, ratings_of
from gamehost.coach.review import Review
from gamehost.coach.selection import Chosen
from gamehost.estimates.intervals import Interval, mean_interval

_WORST_LISTED = 10


class Costly(NamedTuple):
    chosen: Chosen
    move: RatedMove
    grade: Grade


class WorstMove(msgspec.Struct):
    record: str
    move_number: int
    played: str
    best: str
    loss: float
    why: str
    seat: int
    grade: Grade
    theme: str


class ReviewReport(msgspec.Struct):
    game: str
    player: str
    games: int
    moves: int
    loss_per_game: float
    ci95: Interval | None
    measure: str
    luck_per_game: float | None
    accuracy: float | None
    themes: list[ThemeLoss]
    worst: list[WorstMove]
    unit: str
    luck_is_exact: bool
    excused_per_game: float
    unrated: int
    faults: int
    unfinished: int
    habits: list[HabitGap]
    caveat: str | None


class ReviewTally:
    """Keeps a few numbers for each game, so that a folder of any size fits in memory."""

    def __init__(self, keeps_moves: bool = False) -> None:
        self.ratings: list[tuple[Chosen, Ratings]] = []
        self._keeps_moves = keeps_moves
        self.games = 0
        self._losses: dict[int, list[float]] = {}  # by deal
        self._luck: list[float] = []
        self._is_exact = True
        self._is_rough = False
        self._moves = self._unrated = self._faults = self._unfinished = 0
        self._sure_loss = self._excused_loss = self._random_loss = 0.0
        self._measures: dict[str, None] = {}
        self.measure = Measure("", "", False)
        self.tendencies = Tendencies()
        self.costliest: list[Costly] = []

    def add(self, chosen: Chosen, review: Review) -> None:
        self.games += 1
        self.ratings += [(chosen, ratings_of(review))] if self._keeps_moves else []
        self._losses.setdefault(chosen.deal, []).append(review.loss)
        if review.luck is not None:
            self._luck.append(review.luck)
            self._is_exact &= review.par is not None
        self._is_rough |= review.is_rough
        self._moves += len(review.made)
        self._unrated += len(review.unrated)
        self._faults += review.has_fault
        self._unfinished += not review.is_finished
        self._sure_loss += review.sure_loss
        self._excused_loss += review.excused_loss
        self._random_loss += review.random_loss
        self._measures |= dict.fromkeys(move.measure.name for move in review.moves)
        self.measure = next((move.measure for move in review.moves), self.measure)
        review.add_to(self.tendencies)
        self.costliest += [Costly(chosen, move, review.grade(move)) for move in review.errors()]
        self.costliest = sorted(self.costliest, key=lambda each: -each.move.loss)[:_WORST_LISTED]

    def report(self, game: str, player: str) -> ReviewReport:
        """There must have been a game."""
        has_accuracy = self._measures and not self._is_rough
        mean = fsum(loss for losses in self._losses.values() for loss in losses) / self.games
        return ReviewReport(
            game,
            player,
            self.games,
            self._moves,
            mean,
            self._interval(mean),
            "; ".join(self._measures),
            fmean(self._luck) if self._luck else None,
            accuracy(self._sure_loss, self._random_loss) if has_accuracy else None,
            self.tendencies.themes(self.games),
            [self._worst_move(*each) for each in self.costliest],
            self.measure.unit,
            bool(self._luck) and self._is_exact,
            self._excused_loss / self.games,
            self._unrated,
            self._faults,
            self._unfinished,
            self.tendencies.gaps(),
            ROUGH_CAVEAT if self._is_rough else None,
        )

    def _worst_move(self, chosen: Chosen, move: RatedMove, grade: Grade) -> WorstMove:
        theme = self.tendencies.name(move.theme)
        facts = move.number, move.played, move.best, move.loss, move.why
        return WorstMove(str(chosen.path), *facts, chosen.seat, grade, theme)

    def _interval(self, mean: float) -> Interval | None:
        """The games of one deal are not independent, so each deal is one value."""
        games_a_deal = self.games / len(self._losses)
        deals = [
            mean + (fsum(losses) - mean * len(losses)) / games_a_deal
            for losses in self._losses.values()
        ]
        interval = mean_interval(deals)
        return interval and (max(interval[0], 0), interval[1])
