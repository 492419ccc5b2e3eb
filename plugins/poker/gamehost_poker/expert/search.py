"""What each move is worth, in real dollars, against the opponent as modelled."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gamehost_poker.expert.betting import CALL, FOLD, Kind, Spot, after
from gamehost_poker.expert.buckets import COUNTS, GRADES, grade
from gamehost_poker.expert.deal import BEATS, deal
from gamehost_poker.expert.history import Hand
from gamehost_poker.expert.opponent import Opponent
from gamehost_poker.expert.reading import Reading, follow
from gamehost_poker.expert.tree import Array, own_sizes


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

    def fold_chance(self, wager: int) -> float:
        """That the opponent folds at once."""
        total = 0.0
        for reading, chance in self._reading.splits(wager):
            moves, reaches = self._opponent.onward(reading, self.theirs)
            total += chance * float(reaches[0].sum()) if moves[0] == FOLD else 0
        return total

    def showdown_chance(self) -> float:
        """Of winning if neither folds, a tie counting half, and each draws for a showdown."""
        theirs = self.theirs
        if self.spot.drawn <= 1 - self.spot.player:  # the opponent has yet to draw
            theirs = deal().through_draw(deal().plain_draws * theirs).sum(axis=0)
        return float((self._mine.odds @ (theirs @ BEATS)).max() + 1) / 2

    def _value(self, reading: Reading, theirs: Array, chance: float) -> Array:
        """[draws made in the search..., my grade], without that last axis before my draw."""
        spot = reading.spot
        if spot.kind >= Kind.FOLDED:
            return self._settled(spot, theirs)
        if spot.player != self.spot.player:
            return self._their_turn(reading, theirs, chance)
        if spot.kind is Kind.DRAW:
            return np.asarray(self._by_way(reading, theirs, chance).max(axis=0))
        best = self._after(reading, CALL, theirs, chance)
        if spot.to_call:
            best = np.maximum(best, self._after(reading, FOLD, theirs, chance))
        for size in self._later_wagers(spot, chance):
            best = np.maximum(best, self._after(reading, size, theirs, chance))
        return best

    def _later_wagers(self, spot: Spot, chance: float) -> list[int]:
        """The most will nearly always do, unless it is more than the pot."""
        if not spot.most or (spot.to_call and chance < self._care.least_raise):
            return []
        is_choosy = spot.most > 2 * spot.level and chance >= self._care.least_choice
        return own_sizes(spot) if is_choosy else [spot.most]

    def _after(self, reading: Reading, move: int, theirs: Array, chance: float) -> Array:
        """Most moves end the hand, and then there is no need to read them."""
        spot = after(reading.spot, move)
        if spot.kind >= Kind.FOLDED:
            return self._settled(spot, theirs)
        return self._value(reading.after(move), theirs, chance)

    def _settled(self, spot: Spot, theirs: Array) -> Array:
        if spot.kind is Kind.SHOWDOWN:
            return theirs @ _showdown(spot.level)
        won = -spot.paid if spot.player == self.spot.player else spot.paid
        value: Array = theirs @ _regardless(won) if spot.drawn else theirs.sum() * won
        return value

    def _by_way(self, reading: Reading, theirs: Array, chance: float) -> Array:
        made = self._value(reading.after(0), theirs[None], chance)
        # Where the opponent pays no heed to my count, that axis has not been filled out.
        by_way = made[self._counts] if len(made) == COUNTS else made
        values: Array = np.einsum("w...g,wg->w...", by_way, self._mine.odds)
        return values

    def _their_turn(self, reading: Reading, theirs: Array, chance: float) -> Array:
        moves, reaches = self._opponent.onward(reading, theirs)
        if reading.spot.kind is Kind.DRAW:
            drawn = self._value(reading.after(0), deal().through_draw(reaches), chance)
            return np.asarray(drawn.sum(axis=0))
        call = moves.index(CALL)
        chances = [chance] * len(moves)
        if moves[-1] > CALL:
            masses = reaches.reshape(len(moves), -1).sum(axis=1).tolist()
            scale = chance / (sum(masses) or 1)
            chances = [mass * scale for mass in masses]
            *others, likeliest = sorted(range(call + 1, len(moves)), key=chances.__getitem__)
            for index, instead in (*((other, likeliest) for other in others), (likeliest, call)):
                least = self._care.least_wager if instead == call else self._care.least_size
                if 0 < chances[index] < least:
                    reaches[instead] += reaches[index]
                    chances[instead] += chances[index]
                    chances[index] = 0
        total = self._after(reading, CALL, reaches[call], chances[call])
        for index, move in enumerate(moves):
            if index != call and chances[index]:
                total = total + self._after(reading, move, reaches[index], chances[index])
        return total


@lru_cache(maxsize=256)
def _showdown(level: int) -> Array:
    """[their grade, mine]: my net result."""
    return np.asarray(BEATS * level)


@lru_cache(maxsize=256)
def _regardless(won: int) -> Array:
    """The same, when the cards do not matter."""
    return np.full((GRADES, GRADES), won, np.float32)
