"""Deals that fit all that a seat has seen, each about as often as it is likely."""

from random import Random

import numpy as np

from gamehost import View
from gamehost_commerce.expert.cards import BITS, SETS, Cards, Chances, numbers, strengths
from gamehost_commerce.expert.habits import classify
from gamehost_commerce.expert.memory import Hand

_KEEPS_WORSE_HAND = 0.05  # how often a dealer declines a better widow
# The share of belief spread over all cards alike, for a player who is not as it seemed.
_DOUBT = 0.02
_SET_BITS = {size: BITS[sets].sum(axis=0) for size, sets in SETS.items()}


class Noise:
    """Random fractions in bulk. Only numpy's raw bits are the same in all its versions."""

    def __init__(self, random: Random) -> None:
        self._bits = np.random.PCG64(random.getrandbits(64))

    def fractions(self, count: int) -> Chances:
        return (self._bits.random_raw(count) >> np.uint64(11)) * 2.0**-53


class Guesses:
    def __init__(self, seat: int, view: View, hand: Hand, habits: list[Chances]) -> None:
        self._visible = [*view["known"], view["widow"]]
        self._visible[seat] = view["hand"]
        # A card that has ever been face up is still in the widow or known to be in a hand.
        seen = BITS[numbers(card for cards in self._visible for card in cards)].sum()
        self._beliefs: list[tuple[int, Cards, Chances]] = []
        for other, known in enumerate(self._visible):
            if size := 3 - len(known):
                hidden = SETS[size].compress(_SET_BITS[size] & seen == 0, axis=1)
                is_dealer = other == view["dealer"]
                odds = _likelihood(hand, other, is_dealer, known, hidden, habits[other])
                belief = (1 - _DOUBT) * odds / odds.sum() + _DOUBT / len(odds)
                self._beliefs.append((other, hidden, belief))
        # Whoever is dealt first gets its pick, so the sharpest belief goes first.
        self._beliefs.sort(key=lambda entry: -entry[2].max())

    def deal(self, count: int, noise: Noise) -> Cards:
        """`count` deals, indexed by seat (the widow last), position and deal."""
        deals = np.empty((len(self._visible), 3, count), np.intp)
        for place, cards in enumerate(self._visible):
            deals[place, : len(cards)] = numbers(cards)[:, None]
        used = np.zeros(count, np.int64)
        for seat, hidden, belief in self._beliefs:
            bounds = belief.cumsum()[:-1]
            waiting = np.arange(count)
            while len(waiting):
                drawn = hidden.take(bounds.searchsorted(noise.fractions(len(waiting))), axis=1)
                bits = BITS[drawn].sum(axis=0)
                is_free = used[waiting] & bits == 0
                deals[seat][3 - len(hidden) :, waiting] = drawn
                used[waiting] |= bits * is_free
                waiting = waiting[~is_free]
        return deals


def _likelihood(
    hand: Hand, seat: int, is_dealer: bool, known: list[str], hidden: Cards, habits: Chances
) -> Chances:
    """How likely the moves of `seat` were, for each set of cards that it may be hiding."""

    def with_hidden(cards: Cards) -> Cards:
        return np.concatenate([cards[:, None].repeat(hidden.shape[1], axis=1), hidden])

    odds = np.ones(hidden.shape[1])
    cards = numbers(known)
    for cards, widow, swap in hand.rewind(seat, known):
        position, kind, alike = classify(with_hidden(cards), widow, swap)
        odds *= habits[position, kind] / alike
    if is_dealer and hand.declined and hand.is_whole(seat):
        is_worse = strengths(with_hidden(cards)) < strengths(numbers(hand.declined))
        odds[is_worse] *= _KEEPS_WORSE_HAND
    return odds
