"""Yatz for many games at once. `gamehost check` holds it to the rules."""

from itertools import combinations_with_replacement, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamehost.rl import Engine, unpack
from gamehost_yatz.encoding import (
    ACTIONS,
    CARD_FEATURES,
    DICE_FLAGS,
    FACES,
    FIRST_CARD,
    REROLLS,
    ROLLS_LEFT_FEATURES,
    TOTAL_SCALE,
    YATZ_SLOT,
    roll_features,
)
from gamehost_yatz.scoring import (
    FIXED_POINTS,
    SLOTS,
    UPPER,
    UPPER_BONUS,
    UPPER_TARGET,
    YATZ_BONUS,
    points,
)

Array = NDArray[Any]

# A roll is one number: its place among the 252 sets of five dice, whatever their order.
_ROLLS: list[tuple[int, ...]] = list(combinations_with_replacement(FACES, 5))
_NUMBER_OF = {dice: roll for roll, dice in enumerate(_ROLLS)}
_ROLL_OF = np.array([_NUMBER_OF[tuple(sorted(dice))] for dice in product(FACES, repeat=5)])
_PLACE_VALUES = len(FACES) ** np.arange(4, -1, -1, dtype=np.int16)[:, None]
_POINTS = np.array([[points(slot, dice) for slot in SLOTS] for dice in _ROLLS])
_JOKER_POINTS = np.array([FIXED_POINTS.get(slot, 0) for slot in SLOTS])

# A set of slots is one number too, with a bit for each.
_ALL_SLOTS = (1 << len(SLOTS)) - 1
_LOWER_SLOTS = _ALL_SLOTS - ((1 << len(UPPER)) - 1)
_FIVE_ALIKE = _POINTS[:, YATZ_SLOT] > 0

# The dice that each action throws, a bit each. After a score, the next turn opens with all five.
_THROWN = np.array([0b11111] * len(SLOTS) + list(range(1, REROLLS + 1)), np.uint8)
_DIE_BITS = 1 << np.arange(5, dtype=np.uint8)[:, None]
_REROLL_MOVES = np.array([0, 1, 1]) * ((1 << ACTIONS) - 1 - _ALL_SLOTS)  # by the rolls left

_HAS_YATZ_COLUMN, _UPPER_COLUMN, _TOTAL_COLUMN = range(len(SLOTS), CARD_FEATURES)
_EMPTY_CARD_FEATURES = np.arange(CARD_FEATURES) < len(SLOTS)


class YatzEngine(Engine):
    """`dice` has a row for each position. Scorecards are flat, at `game * seats + seat`."""

    def setup(self) -> None:
        size, cards = self.size, self.size * self.seats
        self.games = np.arange(size)
        self.first_cards = self.games * self.seats
        self.next_seat = np.roll(np.arange(self.seats), -1)
        self.dice = np.ones((5, size), np.int16)
        self.roll = np.zeros(size, np.intp)
        self.rolls_left = np.zeros(size, np.intp)
        self.open_slots = np.zeros(cards, np.intp)
        self.has_yatz = np.zeros(cards, np.bool_)
        self.upper = np.zeros(cards, np.intp)
        self.card_features = np.zeros((cards, CARD_FEATURES), np.float32)
        self.rows = _observation_rows(self.seats)
        # Where each die's flags begin in a flat observation, less 1 since faces count from 1.
        self.die_flags = self.games * self.rows.shape[1] + len(FACES) * np.arange(5)[:, None] - 1

    def start(self, games: Array) -> None:
        cards = (self.first_cards[games, None] + np.arange(self.seats)).ravel()
        self.open_slots[cards] = _ALL_SLOTS
        self.has_yatz[cards] = self.upper[cards] = 0
        self.card_features[cards] = _EMPTY_CARD_FEATURES
        self.rolls_left[games] = 2
        self.dice[:, games] = dice = self.luck.roll(games, 5).T
        self.roll[games] = _roll_of(dice)

    def play(self, actions: Array) -> None:
        scoring = np.flatnonzero(actions < len(SLOTS))
        self._score(scoring, actions[scoring])
        self._pass_dice(scoring)
        self.rolls_left -= 1
        self.rolls_left[scoring] = 2
        thrown = (_THROWN.take(actions) & _DIE_BITS).astype(np.bool_) & (self.turn >= 0)
        self.dice += thrown * (self.luck.roll(self.games, 5, where=thrown.T).T - self.dice)
        self.roll[:] = _roll_of(self.dice)

    def observe(self) -> tuple[Array, Array]:
        observation = self.rows.take(self.rolls_left * len(_ROLLS) + self.roll, axis=0)
        observation.reshape(-1)[self.die_flags + self.dice] = 1
        seats = self.turn
        for first in range(FIRST_CARD, self.rows.shape[1], CARD_FEATURES):
            features = self.card_features.take(self.first_cards + seats, axis=0)
            _as_items(observation[:, first : first + CARD_FEATURES])[:] = _as_items(features)
            seats = self.next_seat.take(seats)
        moves = self._legal_slots() | _REROLL_MOVES.take(self.rolls_left)
        return observation, unpack((moves, ACTIONS))

    def _legal_slots(self) -> Array:
        cards = self.first_cards + self.turn
        slots: Array = self.open_slots.take(cards)
        games = np.flatnonzero(_FIVE_ALIKE.take(self.roll))
        games = games[(slots[games] & (1 << YATZ_SLOT)) == 0]
        if self.options.rules == "yatz":
            slots[games] |= self.has_yatz[cards[games]] * (1 << YATZ_SLOT)
        else:
            own = slots[games] & (1 << (self.dice[0, games] - 1))
            lower = slots[games] & _LOWER_SLOTS
            slots[games] = np.select([own > 0, lower > 0], [own, lower], slots[games])
        return slots

    def _score(self, games: Array, slots: Array) -> None:
        cards, rolls = games * self.seats + self.turn[games], self.roll[games]
        open_slots, before = self.open_slots[cards], self.upper[cards]
        gained = _POINTS.take(rolls * len(SLOTS) + slots)
        upper = before + gained * (slots < len(UPPER))
        bonus = UPPER_BONUS * ((before < UPPER_TARGET) & (upper >= UPPER_TARGET))
        if self.options.rules == "official":
            is_joker = _FIVE_ALIKE[rolls] & ((open_slots & (1 << YATZ_SLOT)) == 0)
            gained = np.maximum(gained, is_joker * _JOKER_POINTS[slots])
            bonus += YATZ_BONUS * (is_joker & self.has_yatz[cards])
        totals = self.scores.take(cards) + (gained + bonus)
        self.scores.reshape(-1)[cards] = totals
        self.upper[cards] = upper
        self.open_slots[cards] = open_slots & ~(1 << slots)
        scored_yatz = cards[(slots == YATZ_SLOT) & (gained > 0)]
        self.has_yatz[scored_yatz] = self.card_features[scored_yatz, _HAS_YATZ_COLUMN] = True
        features, firsts = self.card_features.reshape(-1), cards * CARD_FEATURES
        features[firsts + slots] = 0
        features[firsts + _UPPER_COLUMN] = np.minimum(upper / UPPER_TARGET, 1).astype(np.float32)
        features[firsts + _TOTAL_COLUMN] = np.minimum(totals / TOTAL_SCALE, 1).astype(np.float32)

    def _pass_dice(self, games: Array) -> None:
        """Give the turn to the next seat that has an open slot, if any has."""
        for _ in range(self.seats):
            self.turn[games] = seats = self.next_seat[self.turn[games]]
            games = games[self.open_slots[games * self.seats + seats] == 0]
        self.turn[games] = -1


def _roll_of(dice: Array) -> Array:
    rolls: Array = _ROLL_OF.take(((dice - 1) * _PLACE_VALUES).sum(axis=0, dtype=np.int16))
    return rolls


def _as_items(rows: Array) -> Array:
    """Each row as one item, which numpy copies much faster than a few floats."""
    return rows.view(f"V{rows.shape[1] * rows.itemsize}")


def _observation_rows(seats: int) -> Array:
    """An observation for each count of rolls left and roll, without the dice's flags and cards."""
    rolls = [roll_features(left, *dice) for left in range(ROLLS_LEFT_FEATURES) for dice in _ROLLS]
    rows = np.zeros((len(rolls), FIRST_CARD + CARD_FEATURES * seats), np.float32)
    rows[:, DICE_FLAGS:FIRST_CARD] = rolls
    return rows
