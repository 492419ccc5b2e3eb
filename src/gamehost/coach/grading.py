"""From a hint and a move to a loss, a grade and an accuracy. docs/coach.md has the formulas."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean
from typing import Literal

import msgspec

from gamehost.coach.candidates import Measure, measure_of, spoken
from gamehost.coach.habits import HabitCount, Theme, habits_in, theme_of
from gamehost.core.advice import Hint
from gamehost.core.game import Game
from gamehost.core.parts import adviser_of, member_of
from gamehost.core.setup import Setup

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]

ROUGH_CAVEAT = (
    "These hints come from the search, which cannot see bluffs and signals. "
    "A move that it dislikes may be right."
)
# The least loss for each grade, as a share of what a random move loses in an average choice.
ERROR_GRADES: dict[Grade, float] = {"blunder": 0.8, "mistake": 0.2, "inaccuracy": 0.02}
_ROUNDING = 1e-9


class RatedMove(msgspec.Struct, gc=False):
    """One move beside the adviser's best. `number` counts every seat's moves, from 1."""

    number: int
    played: str
    value: float
    best: str
    best_value: float
    measure: Measure
    random_loss: float  # the mean loss of all the moves that the hint values
    is_excused: bool  # the move is sound, or its loss is within the adviser's noise
    is_rough: bool
    theme: Theme
    habits: dict[str, HabitCount]
    why: str
    played_words: str
    best_words: str

    @property
    def loss(self) -> float:
        return self.best_value - self.value

    @property
    def sure_loss(self) -> float:
        return 0 if self.is_excused else self.loss

    def grade(self, scale: float) -> Grade:
        """`scale` is the `grading_scale` of its game."""
        if self.loss <= _ROUNDING:
            return "best"
        if self.is_excused:
            return "good"
        reached = (grade for grade, share in ERROR_GRADES.items() if self.loss >= share * scale)
        grade: Grade = next(reached, "good")
        return "mistake" if grade == "blunder" and self.is_rough else grade


def is_searched(game: type[Game]) -> bool:
    """Whether its hints come from the search, at the usual budget or at its own."""
    adviser = adviser_of(game)
    source = adviser if isinstance(adviser, str) else getattr(adviser, "__module__", None)
    return str(source).startswith("gamehost.search")


def is_rough(setup: Setup) -> bool:
    """The search guesses at secrets evenly, as if no move could reveal or disguise one."""
    has_secrets = len(setup.players) > 1 and not member_of(setup.game, "perfect_information")
    return has_secrets and is_searched(setup.game)


def rate(hint: Hint, number: int, played: str, is_rough: bool = False) -> RatedMove | None:
    """None if the hint does not value the move. Raises `NoHint` if the adviser fails."""
    values = dict(hint.moves)
    if played not in values:
        return None
    best, best_value = hint.moves[0]
    value = values[played]
    is_noise = best_value - value <= hint.noise + _ROUNDING
    why = (hint.against(played) if hint.against and not is_noise else None) or hint.reason
    if not why:
        compared = f", against {value:z,.2f}" if played != best else ""
        why = f"Best is {spoken(hint, best)}: {hint.measure} {best_value:z,.2f}{compared}."
    return RatedMove(
        number,
        played,
        value,
        best,
        best_value,
        measure_of(hint),
        random_loss=fmean(best_value - other for other in values.values()),
        is_excused=is_noise or played in hint.sound or played in hint.excused,
        is_rough=is_rough,
        theme=theme_of(hint, played),
        habits=habits_in(hint, played),
        why=f"{why} {hint.remark}" if hint.remark else why,
        played_words=spoken(hint, played),
        best_words=spoken(hint, best),
    )


def grading_scale(moves: Sequence[RatedMove]) -> float:
    """What a random move would have lost, in an average choice of this game."""
    return fmean([move.random_loss for move in moves if move.random_loss > 0] or [0])


def accuracy(sure_loss: float, random_loss: float) -> float:
    """100 for no sure loss, and 0 for losing as much as random moves would have."""
    share = min(sure_loss / random_loss, 1) if random_loss > 0 else 0
    return 100 * (1 - sqrt(share))
