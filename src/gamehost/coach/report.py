"""Many reviews of one player, added up. `ReviewReport` is what `gamehost review --json` prints."""

from math import fsum
from statistics import fmean

import msgspec

from gamehost.coach.grading import Grade, accuracy, loss_by_theme
from gamehost.coach.review import Review
from gamehost.coach.selection import Chosen
from gamehost.estimates.intervals import Interval, mean_interval

_WORST_LISTED = 10


class ThemeLoss(msgspec.Struct):
    theme: str
    moves: int
    loss_per_game: float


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


class ReviewTally:
    """Keeps a few numbers for each game, so that a folder of any size fits in memory."""

    def __init__(self) -> None:
        self.games = 0
        self._losses: dict[int, list[float]] = {}  # by deal
        self._luck: list[float] = []
        self._is_exact = True
        self._moves = self._unrated = self._faults = self._unfinished = 0
        self._sure_loss = self._excused_loss = self._random_loss = 0.0
        self._measures: dict[str, None] = {}
        self._unit = ""
        self._themes: dict[str, tuple[int, float]] = {}
        self._worst: list[WorstMove] = []

    def add(self, chosen: Chosen, review: Review) -> None:
        self.games += 1
        self._losses.setdefault(chosen.deal, []).append(review.loss)
        if review.luck is not None:
            self._luck.append(review.luck)
            self._is_exact &= review.is_exact
        self._moves += review.made
        self._unrated += review.unrated
        self._faults += review.has_fault
        self._unfinished += not review.is_finished
        self._sure_loss += review.sure_loss
        self._excused_loss += review.excused_loss
        self._random_loss += review.random_loss
        self._measures |= dict.fromkeys(review.measures)
        self._unit = self._unit or review.unit
        for theme, (moves, loss) in loss_by_theme(review.moves).items():
            moves_before, loss_before = self._themes.get(theme, (0, 0))
            self._themes[theme] = moves_before + moves, loss_before + loss
        self._worst += [
            WorstMove(
                str(chosen.path),
                move.number,
                move.played,
                move.best,
                move.loss,
                move.why,
                review.seat,
                review.grade(move),
                move.theme,
            )
            for move in review.errors()
        ]
        self._worst = sorted(self._worst, key=lambda move: -move.loss)[:_WORST_LISTED]

    def report(self, game: str, player: str) -> ReviewReport:
        """There must have been a game."""
        themes = [
            ThemeLoss(theme, moves, loss / self.games)
            for theme, (moves, loss) in self._themes.items()
        ]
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
            accuracy(self._sure_loss, self._random_loss) if self._measures else None,
            sorted(themes, key=lambda each: (-each.loss_per_game, each.theme)),
            self._worst,
            self._unit,
            bool(self._luck) and self._is_exact,
            self._excused_loss / self.games,
            self._unrated,
            self._faults,
            self._unfinished,
        )

    def _interval(self, mean: float) -> Interval | None:
        """The games of one deal are not independent, so each deal is one value."""
        games_a_deal = self.games / len(self._losses)
        deals = [
            mean + (fsum(losses) - mean * len(losses)) / games_a_deal
            for losses in self._losses.values()
        ]
        interval = mean_interval(deals)
        return interval and (max(interval[0], 0), interval[1])
