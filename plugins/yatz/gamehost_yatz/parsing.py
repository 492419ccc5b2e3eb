"""Loosely typed Yatz moves, and the reasons for refusing the rest."""

from collections.abc import Sequence

from gamehost import IllegalMove, words
from gamehost_yatz.scoring import SLOTS, Card

_SLOT_BY_NUMBER = {str(number): slot for number, slot in enumerate(SLOTS, 1)}


def interpret(text: str, card: Card, is_forced: bool, legal: Sequence[str]) -> str:
    """`is_forced`: the official rules place these dice. A variant may narrow `legal` too."""
    verb, *rest = words(text) or [""]
    if verb == "score":
        return _score(rest, card, is_forced, legal)
    if not any(move.startswith("reroll") for move in legal):
        raise IllegalMove(f"You have no rolls left: score the dice, as in '{legal[0]}'.")
    if verb == "reroll":
        return _reroll("".join(rest))
    raise IllegalMove(f"Reroll some dice, as in 'reroll 1 3', or score, as in '{legal[0]}'.")


def _score(rest: list[str], card: Card, is_forced: bool, legal: Sequence[str]) -> str:
    name = "-".join(word for word in rest if word not in ("of", "a"))
    slot = _SLOT_BY_NUMBER.get(name, name)
    if f"score {slot}" in legal:
        return f"score {slot}"
    allowed = ", ".join(move.split()[1] for move in legal if move.startswith("score"))
    if slot not in card:
        raise IllegalMove(f"Name a slot, or its number from 1 to 13. You can score: {allowed}.")
    if card[slot] is not None:
        raise IllegalMove(f"The {slot} slot is already filled, with {card[slot]}.")
    subject = "Under the official rules, these five alike" if is_forced else "These dice"
    raise IllegalMove(f"{subject} must go in: {allowed}.")


def _reroll(digits: str) -> str:
    if not digits or not set(digits) <= set("12345"):
        raise IllegalMove("Name the dice by their positions, 1 to 5, as in 'reroll 1 3 5'.")
    for digit in digits:
        if digits.count(digit) > 1:
            raise IllegalMove(f"You named position {digit} twice. Name positions, not faces.")
    return " ".join(["reroll", *sorted(digits)])
