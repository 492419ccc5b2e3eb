"""What the evidence says about how the opponent plays.

In each situation the opponent either plays the equilibrium or keeps one of many simple habits.
Bayes' rule weighs them after every hand, summing over the cards that were never shown.
"""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from gamehost_poker.expert import habits, tables
from gamehost_poker.expert.buckets import GRADES, MOST_DRAWN
from gamehost_poker.expert.line import Line, Spot
from gamehost_poker.expert.tree import CALL, Array, Kind

# Before any evidence, the chance that a situation is played by the equilibrium. It is low, since
# the model is used only against a player who is known to stray from that.
_SOUND = 0.1
_BORROWED = 0.8  # how much of a situation's prior comes from situations like it
_CHANGE = 0.005  # the chance that a habit has changed since it was last seen
_SLIP = 0.01  # even a sound player makes moves that our own equilibrium never does

# Evidence is the log of how much better the model has foretold play than the equilibrium has.
_DOUBT = 5.0  # the evidence at which the model is half trusted
_EVIDENCE_RANGE = (-2.0, 25.0)  # bounded, so that a change of style soon tells


class _Belief:
    """Weights over the habits in one situation. The last stands for the equilibrium."""

    def __init__(self, library: habits.Habits, kin: list["_Belief"]) -> None:
        self.actions = library.actions
        self.prior = np.append(library.prior * (1 - _SOUND), _SOUND).astype(np.float32)
        self.support = np.ones_like(self.prior)  # the posterior over the prior
        self.observed = False
        self.kin = kin  # the beliefs about situations like this one, itself among them
        self._forecast: tuple[float, Array] | None = None

    def forecast(self) -> tuple[float, Array]:
        """The equilibrium's weight, and the habits' weighted sum as [action, sort of hand]."""
        if self._forecast is None:
            weights = self.prior * self.support
            if others := [kin.support for kin in self.kin if kin.observed and kin is not self]:
                weights *= 1 - _BORROWED + sum(others) * (_BORROWED / len(others))
            weights /= weights.sum()
            self._forecast = float(weights[-1]), self.actions @ weights[:-1]
        return self._forecast

    def observe(self, actions: Array, by_sort: Array, sound: float) -> None:
        """Weigh a move, given which actions make it and how likely each sort of hand was."""
        chances = np.outer(actions, by_sort).ravel() @ self.actions.reshape(-1, len(self.prior) - 1)
        self.support[:-1] *= chances
        self.support[-1] *= sound
        self.support *= (1 - _CHANGE) / (self.support @ self.prior)
        self.support += _CHANGE
        self.observed = True
        for belief in self.kin:
            belief._forecast = None


def _family(library: habits.Habits, size: int) -> list[_Belief]:
    kin: list[_Belief] = []
    kin += [_Belief(library, kin) for _ in range(size)]
    return kin


@cache
def _moves_from_actions(moves: tuple[int, ...], can_wager: bool, least: float) -> Array:
    """[move, action]: how a habit's fold, call, small wager and most fall on a node's moves.

    `least` is the share of small wagers that are the least allowed.
    """
    spread = np.zeros((len(moves), 4), np.float32)
    call = moves.index(CALL)
    spread[0, 0] = spread[call, 1] = 1  # with nothing to call, giving up is a check
    smaller = len(moves) - call - 2
    if smaller < 0 or not can_wager:
        spread[call, 2:] = 1
    elif smaller == 0:
        spread[-1, 2:] = 1
    else:
        spread[call + 1 : -1, 2] = (1 - least) / (smaller - 1) if smaller > 1 else 0
        spread[call + 1, 2] = least if smaller > 1 else 1
        spread[-1, 3] = 1
    return spread


class Opponent:
    def __init__(self) -> None:
        self.hands_seen = 0
        self._evidence = 0.0
        self._least = 1 / 3  # a running share: of its small bets, those of $1
        [self._drawing] = _family(habits.drawing(), 1)
        # By round, and by whether there is a wager to answer.
        self._betting = {
            (drawn, facing): _family(habits.betting(), 7 if facing else 2)
            for drawn in (0, 2)
            for facing in (False, True)
        }

    @property
    def trust(self) -> float:
        """From 0 to 1: how sure it is that the model knows this player better than theory does."""
        return 1 / (1 + math.exp(_DOUBT - self._evidence))

    def strategy(self, spot: Spot) -> Array:
        """How the opponent is expected to play here, in the shape of `spot.strategy()`."""
        return self._blend(spot, self.trust)

    def _blend(self, spot: Spot, trust: float) -> Array:
        belief, moves, sorts = self._situation(spot)
        sound, by_habit = belief.forecast()
        strategy = spot.strategy() * (1 - trust + trust * sound)
        by_hand = (moves @ by_habit * trust)[:, sorts]
        strategy += by_hand.reshape(len(by_hand), *[1] * (strategy.ndim - 2), -1)
        return strategy

    def _situation(self, spot: Spot) -> tuple[_Belief, Array, NDArray[np.intp]]:
        node, money, _ = spot
        sorts = habits.sorts()
        if node.kind is Kind.DRAW:
            return self._drawing, np.eye(MOST_DRAWN + 1, dtype=np.float32), sorts.draw
        # Situations: first to act or checked to; facing a small, middling or large bet; facing a
        # first or a later raise, small or large.
        if not node.wagers:
            member = node.player
        elif node.wagers == 1:
            member = (money.pressure > 0.15) + (money.pressure > 0.37)
        else:
            member = 2 * min(node.wagers, 3) - 1 + (money.to_call * 2 > money.stakes.limit)
        return (
            self._betting[node.drawn, node.wagers > 0][member],
            _moves_from_actions(node.moves, money.most > 0, round(self._least, 2)),
            sorts.second_bets if node.drawn else sorts.first_bets,
        )

    def holdings(self, line: Line, player: int) -> Array:
        """The chance that the opponent, in that position, holds each hand by now."""
        reach = tables.buckets().prior
        for spot, index in line.passed:
            if spot.node.player == player:
                reach = _carried(spot, index, reach * _slipping(self.strategy(spot), index))
        return reach / float(reach.sum())

    def learn(self, line: Line, player: int, shown: int | None) -> None:
        """Weigh a finished hand. `shown` is the grade of the opponent's cards, if they were."""
        self.hands_seen += 1
        deal = tables.buckets()
        modelled = sound = deal.prior
        moves = []
        for spot, index in line.passed:
            if spot.node.player == player:
                by_model = _slipping(self._blend(spot, 1), index)
                by_theory = _slipping(spot.strategy(), index)
                moves.append((spot, index, modelled, by_model, by_theory))
                modelled = _carried(spot, index, modelled * by_model)
                sound = _carried(spot, index, sound * by_theory)
        # From here back: the chance of all that came later, for each hand.
        later = np.ones_like(modelled)
        if shown is not None:
            later = np.where(np.arange(GRADES) == shown, 1, 1e-4).astype(np.float32)
        gained = math.log(float(modelled @ later) / float(sound @ later))
        self._evidence = min(max(self._evidence + gained, _EVIDENCE_RANGE[0]), _EVIDENCE_RANGE[1])
        for spot, index, earlier, by_model, by_theory in reversed(moves):
            if spot.node.kind is Kind.DRAW:
                later = deal.draws[index] @ later
            held = earlier * later
            held /= held.sum()
            belief, actions, sorts = self._situation(spot)
            by_sort = np.bincount(sorts, held).astype(np.float32)
            belief.observe(actions[index], by_sort, float(held @ by_theory))
            later = later * by_model
        for spot, index, *_ in moves:
            small_bets = [] if spot.node.wagers else range(1, len(spot.node.moves) - 1)
            if len(small_bets) > 1 and index in small_bets:
                self._least += 0.15 * ((0.98 if index == 1 else 0.02) - self._least)


def _slipping(strategy: Array, index: int) -> Array:
    chances: Array = strategy[index] * (1 - _SLIP) + _SLIP / len(strategy)
    return chances


def _carried(spot: Spot, index: int, reach: Array) -> Array:
    carried: Array = reach @ tables.buckets().draws[index] if spot.node.kind is Kind.DRAW else reach
    return carried
