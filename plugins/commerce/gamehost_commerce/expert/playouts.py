"""Playing a hand out from each candidate move, on many guessed deals at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamehost import Turn
from gamehost_commerce.expert.cards import (
    Cards,
    Chances,
    Strengths,
    strengths,
    strengths_after_swaps,
)
from gamehost_commerce.expert.guesses import Noise
from gamehost_commerce.expert.habits import BEST_SWAP, KNOCK, positions

_ROUNDS = 8  # a hand that is still going after these is judged as it stands
_NOBODY = -1
# Four low bits carry a swap's row through `max`, which is much quicker than `argmax`.
_ROW_TAGS = np.arange(9, dtype=np.int16)[:, None]

# How the expert expects to go on: it never knocks on less than a three-card point.
_OWN_HABITS = np.array([[0, 1, 0], [0, 1, 0], [1, 0, 0], [0, 1, 0], [1, 0, 0], [0, 1, 0]], float)


class Showdowns(NamedTuple):
    """How playouts ended, with a row for each move and a column for each deal."""

    mine: Strengths
    rivals: Strengths  # the best of the other hands
    needed: Strengths  # the least that would have won, by the tie rule

    @property
    def won(self) -> NDArray[np.bool_]:
        return self.mine >= self.needed


def play_out(
    turn: Turn, moves: Sequence[str], deals: Cards, habits: Sequence[Chances], noise: Noise
) -> Showdowns:
    """Play each move to the showdown on each deal. All moves meet the same luck."""
    view, seats, count = turn.view, len(habits), deals.shape[2]
    playouts = _Playouts(np.tile(deals, len(moves)), view["knocked"])
    swaps_left = [turn.options.max_swaps - made for made in view["swaps"]]
    if view["phase"] == "dealer":
        for number, move in enumerate(moves):
            if move == "take-widow":
                playouts.exchange(turn.seat, slice(number * count, (number + 1) * count))
    else:
        swaps_left[turn.seat] -= 1
        choices = np.repeat([turn.legal.index(move) - 1 for move in moves], count)
        playouts.play(turn.seat, playouts.to_move(turn.seat), choices, swaps_left[turn.seat] == 0)
    for step in range(1, _ROUNDS * seats):
        if not playouts.is_on.any():
            break
        seat = (turn.seat + step) % seats
        # Whoever has not knocked has swapped at every turn, so one count serves all playouts.
        swaps_left[seat] -= 1
        cases = playouts.to_move(seat)
        odds = _OWN_HABITS if seat == turn.seat else habits[seat]
        luck = noise.fractions(count).take(cases % count)
        playouts.play(seat, cases, playouts.choose(seat, cases, odds, luck), swaps_left[seat] == 0)
    showdowns = playouts.showdowns(turn.seat, view["dealer"])
    return Showdowns(*(part.reshape(len(moves), count) for part in showdowns))


class _Playouts:
    """Many cases of one hand. A choice is a row of `strengths_after_swaps`, or -1 to knock."""

    def __init__(self, deals: Cards, knocked: Sequence[int]) -> None:
        self._hands, self._widows = deals[:-1], deals[-1]
        self._knocker = np.full(deals.shape[2], knocked[0] if knocked else _NOBODY, np.int8)
        self.is_on = np.ones(deals.shape[2], bool)

    def to_move(self, seat: int) -> NDArray[np.intp]:
        return np.flatnonzero(self.is_on & (self._knocker != seat))

    def exchange(self, seat: int, cases: slice) -> None:
        hands, widows = self._hands[seat, :, cases], self._widows[:, cases]
        hands[:], widows[:] = widows.copy(), hands.copy()

    def choose(
        self, seat: int, cases: NDArray[np.intp], habits: Chances, luck: Chances
    ) -> NDArray[np.intp]:
        hands = self._hands[seat].take(cases, axis=1)
        after = strengths_after_swaps(hands, self._widows.take(cases, axis=1))
        # The luck's low bits break ties between equal swaps, and pick the aimless ones.
        spare = (luck * 2**30).astype(np.intp)
        shuffle = (spare & 15).astype(np.int16)
        tagged = ((after << 4) | (_ROW_TAGS ^ shuffle)).max(axis=0)
        best, best_row = tagged >> 4, (tagged & 15) ^ shuffle
        position = positions(strengths(hands), best)
        bounds = habits.cumsum(axis=1)
        choices = np.where(luck < bounds[:, BEST_SWAP].take(position), best_row, spare % 9)
        choices[luck < bounds[:, KNOCK].take(position)] = -1
        return choices

    def play(
        self, seat: int, cases: NDArray[np.intp], choices: NDArray[np.intp], is_last_swap: bool
    ) -> None:
        is_knock = choices < 0
        knocking, swapping = cases[is_knock], cases[~is_knock]
        self.is_on[knocking] = self._knocker[knocking] == _NOBODY
        self._knocker[knocking] = seat
        given, taken = np.divmod(choices[~is_knock], 3)
        hands, widows = self._hands[seat], self._widows
        gave = hands[given, swapping]
        hands[given, swapping] = widows[taken, swapping]
        widows[taken, swapping] = gave
        if is_last_swap:
            self.is_on[swapping] = False

    def showdowns(self, seat: int, dealer: int) -> Showdowns:
        shown = np.roll([strengths(hands) for hands in self._hands], -dealer, axis=0)
        place = (seat - dealer) % len(shown)
        others = np.delete(shown, place, axis=0)
        rivals = others.max(axis=0)
        others[:place] += 1  # counting from the dealer, those before us win a tie
        return Showdowns(shown[place], rivals, others.max(axis=0))
