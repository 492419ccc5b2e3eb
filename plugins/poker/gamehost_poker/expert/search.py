"""What each move is worth, in real dollars, against the opponent as modelled."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from gamehost_poker.expert.betting import CALL, FOLD, Kind, Spot
from gamehost_poker.expert.buckets import COUNTS, GRADES, grade
from gamehost_poker.expert.deal import BEATS, deal
from gamehost_poker.expert.history import Hand
from gamehost_poker.expert.opponent import Opponent
from gamehost_poker.expert.reading import Reading, follow
from gamehost_poker.expert.tree import Array, own_sizes

_ENDINGS = (Kind.FOLDED, Kind.SHOWDOWN)


class Prospects(NamedTuple):
    """The ways in which one hand may draw. After the draw, there is one: to stay as it is."""

    counts: Sequence[int]
    odds: Array  # [way, grade]


def final(cards: Sequence[str]) -> Prospects:
    return Prospects([0], np.eye(1, GRADES, grade(cards), np.float32))


class Care(NamedTuple):
    """How likely a line must be, from where the search began, to be followed for each thing."""

    least_wager: float  # of the opponent's; else it is taken for a call
    least_size: float  # of such a wager; else it is taken for the likeliest size
    least_raise: float  # for a raise in answer to be weighed
    least_choice: float  # for a wager below the most to be weighed


class Search:
    """Looks from a decision to the end of the hand, choosing the best later moves."""

    def __init__(self, hand: Hand, mine: Prospects, opponent: Opponent, care: Care) -> None:
        line = follow(hand.stakes, 1 - hand.position, hand.moves)
        self._reading = line[-1]  # the opponent's
        self.spot = self._reading.spot
        self._me = self.spot.player
        self.theirs = opponent.holdings(line, hand)
        self._mine = mine
        self._counts = np.array(mine.counts)
        self._opponent = opponent
        self._care = care

    def value(self, move: int) -> float:
        """The net result of the whole hand, after this betting move."""
        total = 0.0
        for reading, chance in self._reading.splits(move):
            value = self._value(reading, self.theirs, chance)
            total += chance * float(value @ self._mine.odds[0] if self.spot.drawn else value)
        return total

    def draw_values(self) -> Array:
        """At a draw: the net result of the whole hand, for each way to draw."""
        return self._by_way(self._reading, self.theirs, 1.0)

    def answers(self, move: int) -> Array:
        """[fold, call or wager, hand]: how the opponent answers a move that leaves it a choice."""
        total = np.zeros((3, len(self.theirs)), np.float32)
        for reading, chance in self._reading.splits(move):
            moves, reaches = self._opponent.onward(reading, self.theirs)
            np.add.at(total, np.sign(moves) - FOLD, chance * reaches)
        return total

    def showdown_chances(self, theirs: Array) -> Array:
        """For each way to draw: of beating these hands, if they draw well. A tie counts half."""
        if self.spot.drawn <= 1 - self.spot.player:  # the opponent has yet to draw
            theirs = deal().through_draw(deal().plain_draws * theirs).sum(axis=0)
        chances: Array = (self._mine.odds @ (theirs @ BEATS) / (theirs.sum() or 1) + 1) / 2
        return chances

    def _value(self, reading: Reading, theirs: Array, chance: float) -> Array:
        """[draws made in the search..., my grade], without that last axis before my draw."""
        spot = reading.spot
        if spot.kind in _ENDINGS:
            return self._settled(spot, theirs)
        if spot.player != self._me:
            return self._their_turn(reading, theirs, chance)
        if spot.kind is Kind.DRAW:
            return np.asarray(self._by_way(reading, theirs, chance).max(axis=0))
        best = self._after(reading, CALL, theirs, chance)
        if spot.to_call:
            best = np.maximum(best, _regardless(spot, theirs, -spot.paid))
            if chance < self._care.least_raise:
                return best
        for size in self._later_wagers(spot, chance):
            best = np.maximum(best, self._after(reading, size, theirs, chance))
        return best

    def _later_wagers(self, spot: Spot, chance: float) -> list[int]:
        """The most will nearly always do, unless it is more than the pot."""
        most = spot.most
        if most > 2 * spot.level and chance >= self._care.least_choice:
            return own_sizes(spot)
        return [most] if most else []

    def _after(self, reading: Reading, move: int, theirs: Array, chance: float) -> Array:
        """Many moves are a call that ends the hand, and then there is no need to read them."""
        spot = reading.spot
        if move == CALL and spot.drawn and (spot.wagers or spot.player):
            return _for_each_grade(theirs, _showdown(spot.level))
        return self._value(reading.after(move), theirs, chance)

    def _settled(self, spot: Spot, theirs: Array) -> Array:
        if spot.kind is Kind.SHOWDOWN:
            return _for_each_grade(theirs, _showdown(spot.level))
        return _regardless(spot, theirs, -spot.paid if spot.player == self._me else spot.paid)

    def _by_way(self, reading: Reading, theirs: Array, chance: float) -> Array:
        made = self._value(reading.after(0), theirs[None], chance)
        # Where the opponent pays no heed to my count, that axis has not been filled out.
        by_way = made[self._counts] if len(made) == COUNTS else made
        values: Array = np.einsum("w...g,wg->w...", by_way, self._mine.odds)
        return values

    def _their_turn(self, reading: Reading, theirs: Array, chance: float) -> Array:
        spot = reading.spot
        moves, reaches = self._opponent.onward(reading, theirs)
        if spot.kind is Kind.DRAW:
            drawn = self._value(reading.after(0), deal().through_draw(reaches), chance)
            return np.asarray(drawn.sum(axis=0))
        call = moves.index(CALL)
        chances = self._pruned(reaches, call, chance) if moves[-1] > CALL else [chance] * len(moves)
        total = self._after(reading, CALL, reaches[call], chances[call])
        if moves[0] == FOLD and chances[0]:
            total = total + _regardless(spot, reaches[0], spot.paid)
        for index in range(call + 1, len(moves)):
            if chances[index]:
                total = total + self._value(
                    reading.after(moves[index]), reaches[index], chances[index]
                )
        return total

    def _pruned(self, reaches: Array, call: int, chance: float) -> list[float]:
        """The chance of each move, once the reaches of unlikely wagers have gone to other moves."""
        flat = reaches.reshape(len(reaches), -1)
        masses = flat.dot(_ones(flat.shape[1])).tolist()
        scale = chance / (sum(masses) or 1)
        chances: list[float] = [mass * scale for mass in masses]
        *others, likeliest = sorted(range(call + 1, len(masses)), key=chances.__getitem__)
        for index in others:
            if 0 < chances[index] < self._care.least_size:
                _merge(reaches, chances, index, likeliest)
        if 0 < chances[likeliest] < self._care.least_wager:
            _merge(reaches, chances, likeliest, call)
        return chances


def _merge(reaches: Array, chances: list[float], move: int, instead: int) -> None:
    kept = reaches[instead]
    kept += reaches[move]
    chances[instead] += chances[move]
    chances[move] = 0


def _for_each_grade(theirs: Array, results: Array) -> Array:
    """`theirs @ results`, as one product where numpy would make several."""
    values: Array = theirs.reshape(-1, GRADES).dot(results)
    return values.reshape(theirs.shape)


def _regardless(spot: Spot, theirs: Array, won: int) -> Array:
    """The value of a fold, where the cards do not matter."""
    if spot.drawn:
        return _for_each_grade(theirs, _always(won))
    value: Array = theirs.dot(_ones(len(theirs))) * won
    return value


@cache
def _ones(count: int) -> Array:
    """A product with these is quicker than a sum."""
    return np.ones(count, np.float32)


@lru_cache(maxsize=256)
def _showdown(level: int) -> Array:
    """[their grade, mine]: my net result."""
    return np.asarray(BEATS * level)


@lru_cache(maxsize=256)
def _always(won: int) -> Array:
    """The same, when the cards do not matter."""
    return np.full((GRADES, GRADES), won, np.float32)
