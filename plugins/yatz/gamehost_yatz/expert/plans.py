"""One turn worked out in full: what each move is worth, and how the turn will end."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache, reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamehost_yatz.expert.cards import Position, offers, slot_values
from gamehost_yatz.expert.dice import (
    KEEP_ROW,
    ROLL_ROW,
    Dice,
    Values,
    best_keeps,
    final_rolls,
    keep_values,
)
from gamehost_yatz.expert.tables import load
from gamehost_yatz.rules import REROLLS
from gamehost_yatz.scoring import UPPER_TARGET, Card, RuleSet

WITHOUT_BONUS = 1  # the column of a points plan in which the upper bonus is no longer at stake
_THROWS = 3


class Choice(NamedTuple):
    """A move without the positions of the dice. Two rerolls that keep alike are one choice."""

    kept: Dice
    slot: str | None = None  # None for a reroll


def choices_of(moves: Sequence[str], dice: Sequence[int]) -> dict[str, Choice]:
    by_face = sorted(enumerate(dice, 1), key=lambda die: die[1])
    roll = tuple(sorted(dice))
    return {
        move: Choice(tuple([face for position, face in by_face if position not in REROLLS[move]]))
        if move in REROLLS
        else Choice(roll, move.removeprefix("score "))
        for move in moves
    }


class Plan:
    """The best play of a turn, given what each roll is worth in each slot.

    The values may have more columns than one. The play is that of the first.
    """

    def __init__(self, slots: Mapping[str, Values]) -> None:
        self._slots = slots
        self._scoring = reduce(np.maximum, slots.values())
        self._keeps = keep_values(self._scoring)

    def value(self, choice: Choice, rolls_left: int, column: int = 0) -> float:
        if choice.slot:
            return self._slots[choice.slot].item(ROLL_ROW[choice.kept], column)
        return self._keeps[rolls_left - 1].item(KEEP_ROW[choice.kept], column)

    def roll_value(self, roll: Dice, rolls_left: int) -> float:
        """What a roll is worth when it is played in the best way."""
        if not rolls_left:
            return self._scoring.item(ROLL_ROW[roll], 0)
        keep = self._best_keeps[rolls_left - 1].item(ROLL_ROW[roll])
        if keep == KEEP_ROW[roll]:
            return self.roll_value(roll, 0)
        return self._keeps[rolls_left - 1].item(keep, 0)

    def turn_value(self) -> float:
        return self.value(Choice(()), _THROWS)

    def turn_endings(self) -> dict[str, Values]:
        return self.endings(Choice(()), _THROWS)

    def endings(self, choice: Choice, rolls_left: int) -> dict[str, Values]:
        """For each slot, the chance that the turn ends with each roll scored there."""
        if choice.slot:
            return {choice.slot: np.eye(1, len(ROLL_ROW), ROLL_ROW[choice.kept])[0]}
        rolls = final_rolls(choice.kept, self._best_keeps[: rolls_left - 1][::-1])
        return dict(zip(self._slots, self._is_best_slot * rolls, strict=True))

    @cached_property
    def _best_keeps(self) -> list[NDArray[np.intp]]:
        return [best_keeps(keeps[:, 0], self._scoring[:, 0]) for keeps in self._keeps[:2]]

    @cached_property
    def _is_best_slot(self) -> NDArray[np.bool_]:
        best = np.array([values[:, 0] for values in self._slots.values()]).argmax(axis=0)
        return np.asarray(best == np.arange(len(self._slots))[:, None])


@lru_cache(maxsize=16)  # the moves of one turn share a plan
def points_plan(position: Position, rules: RuleSet) -> Plan:
    """The plan for the most points, whose values are the points still to come."""
    uppers = np.array([position.upper, UPPER_TARGET])
    return Plan(slot_values(load(rules), position.state, uppers, rules))


def points_to_come(card: Card, rules: RuleSet, dice: Sequence[int], rolls_left: int) -> float:
    """Under perfect play for points. There are no `dice` between a player's turns."""
    position = Position.of(card)
    if not dice:
        return load(rules).item(position)
    return points_plan(position, rules).roll_value(tuple(sorted(dice)), rolls_left)


def turn_results(
    position: Position, rules: RuleSet, endings: Mapping[str, Values]
) -> list[tuple[float, int, Position]]:
    """What comes of a plan's `endings`: each chance, gain in the total, and position left."""
    offered = offers(position.state, rules)
    results = []
    for slot, rolls in endings.items():
        offer = offered[slot]
        chances = np.bincount(offer.result_of_roll, rolls, len(offer.results)).tolist()
        for chance, (written, yatz_bonus) in zip(chances, offer.results, strict=True):
            if chance:
                gain, left = position.after(slot, written)
                results.append((chance, gain + yatz_bonus, left))
    return results
