"""The expert and its hints. It plays for the best expected total, whoever else is at the table."""

from functools import lru_cache, reduce

import numpy as np

from gamehost import Hint, Turn
from gamehost_yatz.expert.cards import State, slot_values
from gamehost_yatz.expert.dice import KEEP_ROW, ROLL_ROW, Values, keep_values
from gamehost_yatz.expert.tables import DIGITS, load
from gamehost_yatz.rules import REROLLS
from gamehost_yatz.scoring import UPPER_TARGET, RuleSet


def expert(turn: Turn) -> str:
    return max(adviser(turn).moves, key=lambda valued: valued[1])[0]


def adviser(turn: Turn) -> Hint:
    view, seat = turn.view, turn.seat
    upper = min(view["subtotals"][seat]["upper"], UPPER_TARGET)
    slots, keeps = _plan(State.of(view["scorecards"][seat]), upper, turn.options.rules)
    dice = sorted(enumerate(view["dice"], 1), key=lambda die: die[1])

    def to_come(move: str) -> float:
        thrown = REROLLS.get(move, ())
        kept = tuple([face for position, face in dice if position not in thrown])
        if thrown:
            return float(keeps[view["rolls_left"] - 1][KEEP_ROW[kept], 0])
        return float(slots[move.removeprefix("score ")][ROLL_ROW[kept], 0])

    # Rounded, moves of equal worth tie exactly, and the most passive of them comes first.
    moves = [(move, round(view["totals"][seat] + to_come(move), DIGITS)) for move in turn.legal]
    return Hint(moves, "expected final total")


@lru_cache(maxsize=16)  # the moves of one turn share a plan
def _plan(state: State, upper: int, rules: RuleSet) -> tuple[dict[str, Values], list[Values]]:
    slots = slot_values(load(rules), state, np.array([upper]), rules)
    return slots, keep_values(reduce(np.maximum, slots.values()))
