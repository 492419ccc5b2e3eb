"""A hint in words: the best move, how much better it is, and why. Also the theme of each loss."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property

import numpy as np

from gamehost_yatz.expert.cards import BIT, offers
from gamehost_yatz.expert.decisions import Decision
from gamehost_yatz.expert.dice import ROLL_ROW, Dice, Values
from gamehost_yatz.expert.plans import WITHOUT_BONUS, Choice, turn_results
from gamehost_yatz.expert.winning import ROUNDING
from gamehost_yatz.scoring import UPPER, UPPER_TARGET

_EQUAL = 0.1  # moves within this many points of the best are called equal to it
_NOTABLE_CHANCE = 0.01  # a smaller difference between two chances is given as no reason

_COUNT_NAMES = {2: "pair of", 3: "three", 4: "four"}
_SLOT_NAMES = {slot: f"the {slot}" for slot in UPPER} | {
    "three-kind": "three of a kind",
    "four-kind": "four of a kind",
    "full-house": "the full house",
    "small-straight": "the small straight",
    "large-straight": "the large straight",
    "yatz": "the yatz",
    "chance": "chance",
}
_PAR = {slot: 3 * face for face, slot in enumerate(UPPER, 1)}
# What one rolls for: a slot, the fewest points there that show it was made, and its name.
_GOALS = [
    *((slot, par, f"three or more {slot}") for slot, par in _PAR.items()),
    *((slot, par + 1, f"four or more {slot}") for slot, par in _PAR.items()),
    *((slot, 1, name) for slot, name in _SLOT_NAMES.items() if slot not in (*UPPER, "chance")),
]


class Explanation:
    """Why the move with the most points is better than the others."""

    def __init__(self, decision: Decision) -> None:
        self._decision = decision
        self._position = decision.race.position
        self._offers = offers(self._position.state, decision.race.rules)
        self._best = decision.choices[decision.best]
        top = decision.totals[decision.best]
        losses = {choice: top - decision.totals[move] for move, choice in decision.choices.items()}
        del losses[self._best]
        self._losses = dict(sorted(losses.items(), key=lambda entry: entry[1]))
        self._equals = [choice for choice, loss in self._losses.items() if loss < _EQUAL]
        self._next = next((c for c, loss in self._losses.items() if loss >= _EQUAL), None)

    def themes(self) -> dict[str, str]:
        """For each move that is not the best, the theme of the loss."""
        themes = {choice: self._theme(choice) for choice in self._losses}
        return {move: themes[c] for move, c in self._decision.choices.items() if c in themes}

    def theme(self) -> str | None:
        return self._theme(self._next) if self._next else None

    def words(self) -> dict[str, str]:
        """A reroll names places, which a person would take for faces."""
        orders = {choice: self._as_order(choice).lower() for choice in (self._best, *self._losses)}
        return {move: orders[choice] for move, choice in self._decision.choices.items()}

    def reason(self) -> str:
        return " ".join(filter(None, [self._advice(), self._comparison(), self._way_to_win()]))

    def against(self, move: str) -> str | None:
        """The reason, with this move as the one to compare."""
        other = self._decision.choices[move]
        if (loss := self._losses.get(other, 0)) < _EQUAL:
            advice = self._as_order(self._best)
            return f"{advice}; {self._as_option(other)} is about as good." if loss else None
        words = f"{self._as_order(self._best)}. That {self._lead_over(other)}."
        if move in self._decision.sound_moves():
            return f"{words} But {self._as_option(other)} wins at least as often."
        return words

    def _advice(self) -> str:
        advice = self._as_order(self._best)
        if not self._equals:
            return f"{advice}."
        if len(self._equals) == 1:
            return f"{advice}; {self._as_option(self._equals[0])} is about as good."
        return f"{advice}; {len(self._equals)} other moves are about as good."

    def _comparison(self) -> str | None:
        if not (other := self._next):
            return None if self._equals else "There is no other move."
        return f"{'It' if self._equals else 'That'} {self._lead_over(other)}."

    def _lead_over(self, other: Choice) -> str:
        gap = f"{self._losses[other]:.1f} points better than {self._as_option(other)}"
        return f"is {gap}, because {self._cause(other)}"

    def _cause(self, other: Choice) -> str:
        best, plan, rolls_left = self._best, self._decision.plan, self._decision.rolls_left
        endings, others = (plan.endings(choice, rolls_left) for choice in (best, other))
        if self._is_about_bonus(other) and (cause := self._for_bonus(other, endings, others)):
            return cause
        if not best.slot and (goal := self._goal(endings, others)):
            is_extra = not other.slot and Counter(other.kept) > Counter(best.kept)
            return goal + ". Each extra die kept is one fewer to roll" * is_extra
        now, other_now = self._mean_gain(endings), self._mean_gain(others)
        later = self._losses[other] - (now - other_now)
        adds = f"it adds {_gain(now, best)} this turn, against {_gain(other_now, other)}"
        adds += "" if best.slot and other.slot else ", on average"
        if best.slot and other.slot and self._position.open_slots & BIT[other.slot]:
            used, saved = _SLOT_NAMES[best.slot], _SLOT_NAMES[other.slot]
            if later < 0:
                return f"{adds}, and saving {used} instead would win back only {-later:.1f} later"
            saving = f"keeping {saved} open, rather than {used}, is worth {later:.1f} more later"
            if now < other_now:
                return f"{saving}, which outweighs the {other_now - now:.0f} given up now"
            return f"{adds}, and {saving}" if now > other_now else saving
        if now - other_now >= later:
            return adds
        # The slot that the other move uses up most, beside the best move.
        slot = max(
            others, key=lambda s: others[s].sum() - (endings[s].sum() if s in endings else 0)
        )
        chance = endings[slot].sum() if slot in endings else 0
        spares = f"it uses up {_SLOT_NAMES[slot]} {_percent(chance)} of the time"
        spares += f", against {_percent(others[slot].sum())}"
        return f"{spares}, and the slots that it leaves are worth {later:.1f} more later"

    def _for_bonus(
        self, other: Choice, endings: Mapping[str, Values], others: Mapping[str, Values]
    ) -> str | None:
        """By par: three of each face, which add up to just the bonus's target."""
        best = self._best
        if best.slot in UPPER and self._written(best) >= UPPER_TARGET - self._position.upper:
            return "it earns your upper bonus"
        par = "Par is three of each face, which earns the upper bonus"
        if other.slot in UPPER and self._over_par(other) < 0:
            if best.slot not in UPPER:
                return f"{self._by_par(other)}. {par}"
            if self._over_par(best) > self._over_par(other):
                return f"{self._by_par(other)}, while {self._by_par(best)}. {par}"
        if best.slot in UPPER and self._over_par(best) >= 0:
            return f"{self._by_par(best)}. {par}"
        gaps = {slot: self._made(slot, endings) - self._made(slot, others) for slot in UPPER}
        slot = max(UPPER, key=lambda slot: gaps[slot] * _PAR[slot])
        if best.slot or gaps[slot] < _NOTABLE_CHANCE:
            return None
        mine, theirs = (_percent(self._made(slot, ends)) for ends in (endings, others))
        return (
            f"you then make par or better in the {slot} {mine} of the time, against {theirs}. {par}"
        )

    def _over_par(self, choice: Choice) -> int:
        return self._written(choice) - _PAR[choice.slot or ""]

    def _by_par(self, choice: Choice) -> str:
        gap = self._over_par(choice)
        standing = f"{abs(gap)} {'over' if gap > 0 else 'under'} par" if gap else "par"
        return f"{self._written(choice)} in the {choice.slot} is {standing}"

    def _made(self, slot: str, endings: Mapping[str, Values]) -> float:
        """The chance that the turn ends with par or better in this upper slot."""
        if slot not in endings:
            return 0
        return float(endings[slot][self._offers[slot].points >= _PAR[slot]].sum())

    def _goal(self, endings: Mapping[str, Values], others: Mapping[str, Values]) -> str | None:
        """Of the things that the best move rolls more often, the one that brings most points."""
        mine, theirs = (np.sum(list(ends.values()), axis=0) for ends in (endings, others))
        goals = []
        for slot, least, name in _GOALS:
            if slot in endings and endings[slot].any():
                points = self._offers[slot].points
                chance, other_chance = (rolls[points >= least].sum() for rolls in (mine, theirs))
                if (gap := chance - other_chance) >= _NOTABLE_CHANCE:
                    goals.append((gap * points[points >= least].mean(), name, chance, other_chance))
        if not goals:
            return None
        _, name, chance, other_chance = max(goals)
        otherwise = f"against {_percent(other_chance)}" if other_chance else "and otherwise never"
        if chance > 1 - ROUNDING:
            return f"you are then sure of {name}, {otherwise}"
        return f"you then get {name} {_percent(chance)} of the time, {otherwise}"

    def _way_to_win(self) -> str | None:
        decision = self._decision
        move = decision.to_win()
        if move == decision.best:
            return None
        chance, for_points = decision.chances[move], decision.chances[decision.best]
        if chance - for_points < _NOTABLE_CHANCE:
            return None
        about = "" if decision.race.is_exact else "about "
        return (
            f"But {self._as_option(decision.choices[move])} wins more often: "
            f"{about}{_percent(chance)} of games, against {_percent(for_points)}."
        )

    def _theme(self, played: Choice) -> str:
        best = self._best
        if self._is_about_bonus(played):
            return "upper bonus"
        if played.slot and best.slot:
            if played.slot == "chance":
                return "using chance too soon"
            is_zero = not (self._written(played) and self._written(best))
            return "taking a zero" if is_zero else "choice of slot"
        if played.slot:
            return "scoring too soon"
        if best.slot:
            return "rerolling a good roll"
        if self._is_straight_draw(best.kept) or self._is_straight_draw(played.kept):
            return "straights"
        return "dice alike" if len(set(best.kept)) < len(best.kept) else "dice to keep"

    def _is_about_bonus(self, other: Choice) -> bool:
        """Whether half of the loss or more would vanish if the bonus were not at stake."""
        loss = self._losses[other]
        without = self._decision.plan.value(other, self._decision.rolls_left, WITHOUT_BONUS)
        return loss > 0 and self._best_without_bonus - without <= loss / 2

    @cached_property
    def _best_without_bonus(self) -> float:
        return self._decision.plan.value(self._best, self._decision.rolls_left, WITHOUT_BONUS)

    def _is_straight_draw(self, kept: Dice) -> bool:
        is_wanted = "small-straight" in self._offers or "large-straight" in self._offers
        return is_wanted and len(set(kept)) == len(kept) >= 3 and kept[-1] - kept[0] < 5

    def _written(self, choice: Choice) -> int:
        """The points that a choice puts in its slot."""
        return self._offers[choice.slot].points.item(ROLL_ROW[choice.kept]) if choice.slot else 0

    def _mean_gain(self, endings: Mapping[str, Values]) -> float:
        """What the turn adds to the total on average, bonuses included."""
        results = turn_results(self._position, self._decision.race.rules, endings)
        return sum(chance * gain for chance, gain, _ in results)

    def _as_order(self, choice: Choice) -> str:
        if not choice.slot:
            return f"Keep {_dice(choice.kept)}" if choice.kept else "Reroll all five"
        written, slot = self._written(choice), _SLOT_NAMES[choice.slot]
        return f"Score {written} for {slot}" if written else f"Take a zero for {slot}"

    def _as_option(self, choice: Choice) -> str:
        if not choice.slot:
            return f"keeping {_dice(choice.kept)}" if choice.kept else "rerolling all five"
        slot = _SLOT_NAMES[choice.slot]
        return f"scoring {slot}" if self._written(choice) else f"a zero for {slot}"


def _dice(kept: Dice) -> str:
    if len(set(kept)) > 1:
        return "-".join(map(str, kept))
    if len(kept) == 1:
        return f"the {kept[0]}"
    return f"the {_COUNT_NAMES[len(kept)]} {UPPER[kept[0] - 1]}"


def _gain(points: float, choice: Choice) -> str:
    return f"{points:.0f}" if choice.slot else f"{points:.1f}"


def _percent(chance: float) -> str:
    return f"{chance:.1%}" if 0 < min(chance, 1 - chance) < 0.01 else f"{chance:.0%}"
