"""A hint's reason and themes, in a person's words."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from gamehost_poker.expert.betting import CALL, FOLD, Kind, Spot
from gamehost_poker.expert.buckets import CATEGORY_OF_GRADE
from gamehost_poker.hands import FOUR_OF_A_KIND, STRAIGHT, category, hand_name, strength

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_CATEGORIES = (
    *("nothing", "a pair", "two pair", "three of a kind"),
    *("a straight", "a flush", "a full house", "four of a kind"),
)
_CLOSE_ENOUGH = 0.03  # for a fraction to stand for a chance
_RARE = 0.1  # below this, the only fractions are one in so many
_NEGLIGIBLE = 0.01
_HOPELESS = 0.2  # a wager is called a bluff below this chance of being ahead, if it gets more folds


def how_often(chance: float) -> str:
    """Such as "about one time in four": the simplest fraction that is close."""
    if chance < _NEGLIGIBLE:
        return "almost never"
    if chance > 1 - _NEGLIGIBLE:
        return "almost always"
    if chance < _RARE:
        times, out_of = 1, round(1 / chance)
    elif chance > 1 - _RARE:
        out_of = round(1 / (1 - chance))
        times = out_of - 1
    else:
        out_of = next(
            (n for n in range(2, 10) if abs(round(chance * n) / n - chance) <= _CLOSE_ENOUGH), 10
        )
        times = round(chance * out_of)
    if out_of == 2:
        return "about half the time"
    count, total = (_NUMBERS[n] if out_of < len(_NUMBERS) or n == 1 else n for n in (times, out_of))
    return f"about {count} {'time' if times == 1 else 'times'} in {total}"


def for_offer(answer: str) -> str:
    return f"{answer.capitalize()}, or not: the game is even at any limit, so both are worth $0."


def for_bet(spot: Spot, move: int, ahead: float, folds: float) -> str:
    """`ahead` is the chance of winning a showdown, and `folds` that the wager wins at once."""
    standing = f"you {'are' if spot.drawn else 'end up'} ahead {how_often(ahead)}"
    if move <= CALL and spot.to_call:
        price = f"${spot.to_call:,} to win ${spot.pot:,}"
        if move == CALL:
            return f"Call: {price}, and {standing}."
        if not spot.drawn and ahead * (spot.pot + spot.to_call) > spot.to_call:
            return f"Fold: it is {price} and {standing}, but more betting is to come."
        return f"Fold: it is {price}, and {standing}."
    if move == CALL:
        return f"Check: {standing}, and no bet into this ${spot.pot:,} pot earns more."
    wager = f"{'Raise' if spot.to_call else 'Bet'} ${move:,}"
    if ahead >= 0.5:
        return f"{wager} for value: {standing}."
    folding = f"your opponent folds {how_often(folds)}"
    if spot.drawn and ahead < _HOPELESS <= folds:
        risk = f"it risks ${spot.to_call + move:,} to win ${spot.pot:,}"
        return f"{wager} as a bluff: {risk}, and {folding}."
    return f"{wager}: {folding}, and {standing}."


def for_draw(cards: Sequence[str], values: Mapping[str, float], odds: NDArray[np.float64]) -> str:
    """`values` has every way to draw, and `odds` the chance of each grade after the best."""
    best = max(values, key=values.__getitem__)
    thrown = best.split()[1:]
    held = strength(cards)
    if not thrown:
        margin = values[best] - max(value for move, value in values.items() if move != best)
        worth = f"${margin:,.2f} better than any draw" if margin else "as good as any draw"
        disguise = "" if category(held) >= STRAIGHT else ", since it shows strength"
        return f"Stand on {hand_name(held)}: that is {worth}{disguise}."
    kept = [card for card in cards if card not in thrown]
    action = f"Keep {' '.join(kept)} and draw" if kept else "Throw them all and draw"
    action += f" {_NUMBERS[len(thrown)]}"
    chances = np.bincount(CATEGORY_OF_GRADE, odds)
    at_least = chances[::-1].cumsum()[::-1]
    aim = category(held) + 1
    if len(thrown) == 1 and aim < STRAIGHT and at_least[STRAIGHT] > 0:
        aim = STRAIGHT
    if aim > FOUR_OF_A_KIND or not at_least[aim]:
        margin = values[best] - values["stand"]
        return f"{action}: it hides {hand_name(held)}, which is worth ${margin:,.2f} more."
    aim += int(chances[aim:].nonzero()[0][0])
    or_better = " or better" if chances[aim + 1 :].any() else ""
    return f"{action}: you make {_CATEGORIES[aim]}{or_better} {how_often(float(at_least[aim]))}."


def theme(spot: Spot) -> str:
    """What the choice is about."""
    if spot.kind is Kind.DRAW:
        return "the draw"
    return "facing a bet" if spot.to_call else "betting"


def theme_of_loss(move: int, best: int, ahead: float) -> str:
    """What is wrong with a betting move that is not the best."""
    if move == FOLD:
        return "folding too often"
    if move == CALL:
        if best == FOLD:
            return "calling too often"
        return "missing value" if ahead >= 0.5 else "missing bluffs"
    if best > CALL:
        return "bet size"
    return "overplaying a hand" if ahead >= 0.5 else "bluffing too often"
