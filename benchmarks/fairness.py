"""Chi-square tests of the cards and dice, as the games deal them."""

from collections import Counter
from collections.abc import Mapping
from itertools import pairwise, product
from math import exp, lgamma, log
from typing import Any

import gamehost
from gamehost_poker.hands import category, strength

SAMPLE = 500_000
# Straight flushes are counted with fours of a kind, so that no class is too rare to test.
HANDS_BY_CATEGORY = (1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624 + 40)


def chi_square_p(counts: Mapping[Any, float], shares: Mapping[Any, float]) -> float:
    """The chance that fair luck strays this far from the `shares`, or further."""
    scale = sum(counts.values()) / sum(shares.values())
    statistic = sum(
        (counts.get(key, 0) - share * scale) ** 2 / (share * scale) for key, share in shares.items()
    )
    # One minus the series for the lower incomplete gamma function.
    shape, x = (len(shares) - 1) / 2, max(statistic / 2, 1e-12)
    terms = range(int(2 * x) + 200)
    return max(0, 1 - sum(exp((shape + n) * log(x) - x - lgamma(shape + n + 1)) for n in terms))


def poker_p_values(hand_count: int) -> dict[str, float]:
    options = {"hands": 0, "bankroll": 10**9, "offer_every": 0}
    table = gamehost.new("poker", seed="fairness", options=options)
    places: Counter[tuple[int, str]] = Counter()
    categories: Counter[int] = Counter()
    for _ in range(hand_count // 2):
        hands = [table.view(seat)["hand"] for seat in (0, 1)]
        places.update(enumerate(hands[0] + hands[1]))
        categories.update(min(category(strength(hand)), 7) for hand in hands)
        table.play("bet 1")
        table.play("fold")
        table.events(0)
        table.events(1)
    evenly = dict.fromkeys(gamehost.DECK, 1)
    return {"kinds of hand": chi_square_p(categories, dict(enumerate(HANDS_BY_CATEGORY)))} | {
        f"card {place + 1} of the deal": chi_square_p(
            {card: places[place, card] for card in evenly}, evenly
        )
        for place in range(10)
    }


def dice_p_values(dice_count: int) -> dict[str, float]:
    dice: list[int] = []
    while len(dice) < dice_count:
        table = gamehost.new("yatz", seed=f"fairness {len(dice)}")
        while table.turn is not None:
            dice += table.view(0)["dice"]
            table.play("reroll 1 2 3 4 5" if table.view(0)["rolls_left"] else table.legal[0])
    faces = range(1, 7)
    pairs = Counter(list(pairwise(dice))[::2])
    return {
        "faces": chi_square_p(Counter(dice), dict.fromkeys(faces, 1)),
        "pairs of faces in a row": chi_square_p(pairs, dict.fromkeys(product(faces, faces), 1)),
    }


def main() -> None:
    print(f"p-values over {SAMPLE:,} poker hands and as many dice (suspect: under 0.001)")
    for name, p_value in (poker_p_values(SAMPLE) | dice_p_values(SAMPLE)).items():
        print(f"  {name:28} {p_value:.3f}")


if __name__ == "__main__":
    main()
