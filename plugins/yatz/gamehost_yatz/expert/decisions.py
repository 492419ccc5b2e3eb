"""The legal moves of one decision, valued in points and in chances of winning."""

from functools import cached_property

from gamehost import Turn
from gamehost_yatz.expert.plans import choices_of, points_plan
from gamehost_yatz.expert.tables import DIGITS
from gamehost_yatz.expert.winning import ROUNDING, Race, winning_plan


class Decision:
    """`totals` has each legal move's expected final total, and `best` is the move with most."""

    def __init__(self, turn: Turn) -> None:
        view = turn.view
        self.race = Race.of(view, turn.seat, turn.options.rules)
        self.rolls_left: int = view["rolls_left"]
        self.choices = choices_of(turn.legal, view["dice"])
        self.plan = points_plan(self.race.position, self.race.rules)
        so_far = view["totals"][turn.seat]
        # Rounded, moves of equal worth tie exactly, and the most passive of them comes first.
        self.totals: dict[str, float] = {
            move: round(so_far + self.plan.value(choice, self.rolls_left), DIGITS)
            for move, choice in self.choices.items()
        }
        self.best = max(self.totals, key=self.totals.__getitem__)

    @cached_property
    def chances(self) -> dict[str, float]:
        """Each legal move's chance of winning."""
        plan = winning_plan(self.race)
        return {move: plan.value(choice, self.rolls_left) for move, choice in self.choices.items()}

    def to_win(self) -> str:
        """Of the moves with the best chance of winning, the one with the most points."""
        if not self.race.rivals:
            return self.best
        enough = max(self.chances.values()) - self.race.least_gain
        contenders = (move for move, chance in self.chances.items() if chance >= enough)
        return max(contenders, key=self.totals.__getitem__)

    def sound_moves(self) -> tuple[str, ...]:
        """With rivals, the moves that win at least as often as the one with the most points."""
        if not self.race.rivals:
            return ()
        enough = self.chances[self.best] - ROUNDING
        return tuple(move for move, chance in self.chances.items() if chance >= enough)
