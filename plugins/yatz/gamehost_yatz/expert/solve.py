"""Solve solitaire Yatz exactly. Run this module to rebuild the tables in the package."""

from collections.abc import Collection
from functools import reduce
from typing import get_args

import numpy as np

from gamehost_yatz.expert.cards import BIT, NEW_GAME, TABLE_SHAPE, State, slot_values
from gamehost_yatz.expert.dice import Values, keep_values
from gamehost_yatz.expert.tables import pack, table_path
from gamehost_yatz.scoring import SLOTS, UPPER_TARGET, RuleSet

_UPPERS = np.arange(UPPER_TARGET + 1)
_TOLERANCE = 1e-8


def solve(rules: RuleSet, slots: Collection[str] = SLOTS, *, repeats: bool = True) -> Values:
    """The table for every scorecard whose open slots are among `slots`.

    Without `repeats`, and under `yatz`, a second five alike is a roll like any other.
    """
    table = np.zeros(TABLE_SHAPE)
    wanted = sum(BIT[slot] for slot in slots)
    # Filling a slot lowers the number, so each state needs only those before it.
    for open_slots in range(1, wanted + 1):
        if open_slots & ~wanted:
            continue
        plain = State(0, open_slots)
        table[plain] = _turn_value(table, plain, rules)
        if open_slots & BIT["yatz"]:
            continue
        with_yatz = State(1, open_slots)
        table[with_yatz] = table[plain]
        if repeats:
            _settle(table, with_yatz, rules)
    return table


def _settle(table: Values, state: State, rules: RuleSet) -> None:
    """Under `yatz` a repeat leads back to `state`, whose value is therefore a fixed point.

    A turn ends in five alike less than 5% of the time, so each pass cuts the error twentyfold.
    """
    while True:
        before = table[state].copy()
        table[state] = _turn_value(table, state, rules)
        if rules != "yatz" or np.abs(table[state] - before).max() < _TOLERANCE:
            return


def _turn_value(table: Values, state: State, rules: RuleSet) -> Values:
    scoring = reduce(np.maximum, slot_values(table, state, _UPPERS, rules).values())
    return np.asarray(keep_values(scoring)[-1][0])


def main() -> None:
    for rules in get_args(RuleSet):
        table = solve(rules)
        size = table_path(rules).write_bytes(pack(table))
        print(f"{rules}: a game is worth {table[NEW_GAME]:.4f}; wrote {size:,} bytes")


if __name__ == "__main__":
    main()
