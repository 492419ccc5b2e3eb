"""What the evidence says about how the opponent plays.

In each situation the opponent either plays the equilibrium or keeps one of many simple habits.
Bayes' rule weighs them after every hand, summing over the cards that were never shown.
"""

import math
from collections.abc import Hashable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamehost_poker.expert import habits
from gamehost_poker.expert.beliefs import Beliefs
from gamehost_poker.expert.betting import CALL, FOLD, Kind, Spot
from gamehost_poker.expert.buckets import COUNTS, GRADES, grade
from gamehost_poker.expert.deal import deal
from gamehost_poker.expert.history import Hand
from gamehost_poker.expert.reading import Reading, follow, nearest
from gamehost_poker.expert.tree import Array

LEAST_TRUST = 0.1  # below this, the model would hardly change any choice

_SLIP = 0.01  # even a sound player makes moves that our own equilibrium never does
_OTHER_SIZE = 0.1  # and wagers sizes that it does not
_NEGLIGIBLE = 0.02  # a weight of the equilibrium, or of the habits, that is not worth computing

# Evidence is the log of how much better the model has foretold play than the equilibrium has.
_DOUBT = 5.0  # the evidence at which the model is half trusted
_EVIDENCE_RANGE = (-2.0, 25.0)  # bounded, so that a change of style soon tells

_SMALL, _LARGE = 0.15, 0.37  # pressures that divide small, middling and large wagers
# Between these pressures, a habit of folding fades to nothing as the price falls.
_FADING_FOLDS = (1 / 20, 1 / 11)


class _Shape(NamedTuple):
    """All that a habit heeds in a choice of betting moves."""

    can_fold: bool
    folding: float  # how much of its folding it keeps to, at this price
    sizes: int


class _Menu(NamedTuple):
    """The moves that the model tells apart at a spot, and how its two parts fall on them."""

    moves: tuple[int, ...]
    shape: _Shape | None  # None at a draw
    situation: int
    sorts: NDArray[np.intp]
    of_base: Array  # [move, move of the base strategy]
    of_sound: Array  # the same, for a sound player whose sizes may differ


@lru_cache(maxsize=1 << 14)
def _menu(spot: Spot, base: tuple[int, ...]) -> _Menu:
    sorts = habits.sorts()
    if spot.kind is Kind.DRAW:
        same = np.eye(COUNTS, dtype=np.float32)
        return _Menu(base, None, 0, sorts.draw, same, same)
    sizes = {spot.most, *(move for move in base if move > CALL)}
    if spot.wagers < 2:
        sizes.add(spot.least)
    if not spot.wagers and len(sizes) < 3:
        sizes.add((spot.least + spot.most) // 2)
    moves = tuple(sorted({FOLD if spot.to_call else CALL, CALL, *sizes}))
    # Situations: first to act or checked to; facing a small, middling or large bet; facing a
    # first or a later raise, small or not.
    if not spot.wagers:
        situation = spot.player
    elif spot.wagers == 1:
        situation = (spot.pressure > _SMALL) + (spot.pressure > _LARGE)
    else:
        situation = 2 * min(spot.wagers, 3) - 1 + (spot.pressure > _SMALL)
    low, high = _FADING_FOLDS
    folding = round(min(max((spot.pressure - low) / (high - low), 0), 1), 1)
    shape = _Shape(spot.to_call > 0, folding, sum(move > CALL for move in moves))
    by_hand = sorts.second_bets if spot.drawn else sorts.first_bets
    return _Menu(moves, shape, situation, by_hand, *_of_base(moves, base))


@lru_cache(maxsize=1 << 12)
def _of_base(moves: tuple[int, ...], base: tuple[int, ...]) -> tuple[Array, Array]:
    of_base = np.equal.outer(moves, base).astype(np.float32)
    both_wagers = np.outer(np.greater(moves, CALL), np.greater(base, CALL))
    any_size = both_wagers / np.maximum(both_wagers.sum(axis=0), 1)
    of_sound = of_base + both_wagers * _OTHER_SIZE * (any_size - of_base)
    return of_base, of_sound.astype(np.float32)


@cache
def _of_habit(shape: _Shape | None, least_percent: int) -> Array:
    """[move, action]: how a habit's fold, call, small wager and most fall on a menu's moves.

    `least_percent` of small wagers are the least allowed.
    """
    if shape is None:
        return np.eye(COUNTS, dtype=np.float32)
    call = int(shape.can_fold)
    spread = np.zeros((call + 1 + shape.sizes, 4), np.float32)
    spread[0, 0] = shape.folding
    spread[call, :2] = 1 - shape.folding, 1  # with nothing to call, giving up is a check
    smaller, least = shape.sizes - 1, least_percent / 100
    if smaller <= 0:
        spread[-1, 2:] = 1
    else:
        spread[call + 1 : -1, 2] = (1 - least) / (smaller - 1) if smaller > 1 else 0
        spread[call + 1, 2] = least if smaller > 1 else 1
        spread[-1, 3] = 1
    return spread


class _Seen(NamedTuple):
    """One move of the opponent's. The arrays are by hand."""

    spot: Spot
    menu: _Menu
    choice: int  # its index in the menu
    before: Array  # the reach
    by_theory: Array  # the chance of the move
    by_model: Array


# The moves, then the two parts of their chances, each weighted: `_Menu.of_base` unless it is
# negligible, and the habits' strategy.
_Blend = tuple[tuple[int, ...], Array | None, Array]


class Opponent:
    """A model of one player, from the hands that it has been seen to play."""

    def __init__(self) -> None:
        self.hands_seen = 0
        self.trust = _trust(0)  # from 0 to 1: that the model knows this player better than theory
        self._evidence = 0.0
        self._least = 33  # a running percentage: of its small bets, those of $1
        self._drawing = Beliefs(habits.drawing())
        # By round, and by whether there is a wager to answer.
        self._betting = {
            (drawn, facing): Beliefs(habits.betting())
            for drawn in (0, 2)
            for facing in (False, True)
        }
        self._by_habit: dict[Hashable, tuple[float, Array]] = {}
        self._blends: dict[Hashable, _Blend] = {}

    def onward(self, reading: Reading, reach: Array) -> tuple[tuple[int, ...], Array]:
        """The opponent's moves here, and its reach after each as it is expected to play."""
        base = reading.moves()
        if self.trust < _NEGLIGIBLE:
            return base, reading.strategy(reach) * reach
        key = reading.spot, base, reach.ndim
        if (blend := self._blends.get(key)) is None:
            blend = self._blends[key] = self._blend(*key)
        moves, of_base, by_habit = blend
        if of_base is None:
            return moves, by_habit * reach
        by_base = reading.strategy(reach)
        strategy = of_base.dot(by_base.reshape(len(base), -1)).reshape(-1, *by_base.shape[1:])
        strategy += by_habit
        return moves, strategy * reach

    def _blend(self, spot: Spot, base: tuple[int, ...], axes: int) -> _Blend:
        menu = _menu(spot, base)
        sound, by_habit = self._habits(spot, menu)
        by_habit = by_habit.reshape(len(by_habit), *[1] * (axes - 1), -1)
        weight = 1 - self.trust * (1 - sound)
        if weight < _NEGLIGIBLE:
            return menu.moves, None, by_habit
        return menu.moves, menu.of_base * weight, by_habit * (1 - weight)

    def holdings(self, line: list[Reading], hand: Hand) -> Array:
        """The chance that the opponent holds each hand by now. `line` is its reading."""
        _, reach = self._seen(line, hand, self.trust)
        return reach / float(reach.sum())

    def learn(self, hand: Hand) -> None:
        """Weigh a finished hand."""
        self.hands_seen += 1
        line = follow(hand.stakes, 1 - hand.position, hand.moves)
        seen, modelled = self._seen(line, hand, 1)
        sound = deal().prior
        for move in seen:
            sound = deal().carried(move.spot, move.choice, sound * move.by_theory)
        # From here back: the chance of all that came later, for each hand.
        later = np.ones_like(modelled)
        if hand.shown:
            later = np.where(np.arange(GRADES) == grade(hand.shown), 1, 1e-4).astype(np.float32)
        gained = math.log(float(modelled @ later) / float(sound @ later))
        self._evidence = min(max(self._evidence + gained, _EVIDENCE_RANGE[0]), _EVIDENCE_RANGE[1])
        self.trust = _trust(self._evidence)
        for spot, menu, index, before, by_theory, by_model in reversed(seen):
            if spot.kind is Kind.DRAW:
                later = deal().draws[index] @ later
            held = before * later
            held /= held.sum()
            actions = _of_habit(menu.shape, self._least)[index]
            if actions.any():  # no habit folds for next to nothing
                by_sort = np.bincount(menu.sorts, held).astype(np.float32)
                self._beliefs(spot).observe(
                    menu.situation, actions, by_sort, float(held @ by_theory)
                )
            later = later * by_model
        for spot, menu, index, *_ in seen:
            small_bets = range(1, len(menu.moves) - 1)
            is_opening = spot.kind is Kind.BET and not spot.wagers
            if is_opening and len(small_bets) > 1 and index in small_bets:
                self._least += round(0.15 * ((100 if index == 1 else 0) - self._least))
        self._by_habit.clear()
        self._blends.clear()

    def _seen(self, line: list[Reading], hand: Hand, trust: float) -> tuple[list[_Seen], Array]:
        """The opponent's moves so far, and its reach after them."""
        seen = []
        reach = deal().prior
        for reading, move in zip(line, hand.moves, strict=False):
            spot = reading.spot
            if spot.player == hand.position:
                continue
            menu = _menu(spot, reading.moves())
            index = nearest(menu.moves, move)
            slip = _SLIP / len(menu.moves)
            by_theory = menu.of_sound[index] * (1 - _SLIP) @ reading.strategy(reach) + slip
            sound, by_habit = self._habits(spot, menu)
            weight = 1 - trust * (1 - sound)
            by_model = by_theory * weight + (by_habit[index] * (1 - _SLIP) + slip) * (1 - weight)
            seen.append(_Seen(spot, menu, index, reach, by_theory, by_model))
            reach = deal().carried(spot, index, reach * by_model)
        return seen, reach

    def _beliefs(self, spot: Spot) -> Beliefs:
        is_draw = spot.kind is Kind.DRAW
        return self._drawing if is_draw else self._betting[spot.drawn, spot.wagers > 0]

    def _habits(self, spot: Spot, menu: _Menu) -> tuple[float, Array]:
        """The chance that the opponent is sound here, and [move, hand] if it is not."""
        key = spot.drawn, spot.wagers, menu.situation, menu.shape
        if key not in self._by_habit:
            sound, by_action = self._beliefs(spot).forecast(menu.situation)
            by_sort = _of_habit(menu.shape, self._least) @ by_action
            self._by_habit[key] = sound, by_sort.take(menu.sorts, axis=1)
        return self._by_habit[key]


def _trust(evidence: float) -> float:
    return 1 / (1 + math.exp(_DOUBT - evidence))
