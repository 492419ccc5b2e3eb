"""From a hint and a move to a loss, a grade and an accuracy. docs/coach.md has the formulas."""

from collections.abc import Sequence
from math import fsum, sqrt
from statistics import fmean
from typing import Literal

import msgspec

from gamehost.core.turns import Hint

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]

DEFAULT_THEME = "other"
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
    measure: str
    random_loss: float  # the mean loss of all the moves that the hint values
    is_excused: bool  # the move is sound, or its loss is within the adviser's noise
    theme: str
    why: str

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
        return next(reached, "good")


def rate(hint: Hint, number: int, played: str) -> RatedMove | None:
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
        why = f"Best is {best}: {hint.measure} {best_value:z,.2f}{compared}."
    return RatedMove(
        number,
        played,
        value,
        best,
        best_value,
        hint.measure,
        random_loss=fmean(best_value - other for other in values.values()),
        is_excused=is_noise or played in hint.sound,
        theme=hint.themes.get(played) or hint.theme or DEFAULT_THEME,
        why=why,
    )


def grading_scale(moves: Sequence[RatedMove]) -> float:
    """What a random move would have lost, in an average choice of this game."""
    return fmean([move.random_loss for move in moves if move.random_loss > 0] or [0])


def accuracy(sure_loss: float, random_loss: float) -> float:
    """100 for no sure loss, and 0 for losing as much as random moves would have."""
    share = min(sure_loss / random_loss, 1) if random_loss > 0 else 0
    return 100 * (1 - sqrt(share))


def loss_by_theme(moves: Sequence[RatedMove]) -> dict[str, tuple[int, float]]:
    """For each theme, how many moves lost anything, and how much in all."""
    losses: dict[str, list[float]] = {}
    for move in moves:
        if move.loss > 0:
            losses.setdefault(move.theme, []).append(move.loss)
    return {theme: (len(lost), fsum(lost)) for theme, lost in losses.items()}
