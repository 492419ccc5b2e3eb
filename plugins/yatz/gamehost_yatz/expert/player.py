"""The expert and its hints."""

from gamehost import Hint, Turn
from gamehost_yatz.expert.decisions import Decision


def expert(turn: Turn) -> str:
    return Decision(turn).to_win()


def adviser(turn: Turn) -> Hint:
    return Hint(list(Decision(turn).totals.items()), "expected final total")
