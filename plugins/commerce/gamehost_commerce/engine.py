"""Commerce for many games at once. `gamehost check` holds it to the rules."""

from itertools import combinations, permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamehost import DECK
from gamehost.rl import Engine, unpack
from gamehost_commerce.encoding import (
    ACTIONS,
    BEST_STRENGTH,
    CARD_FLAGS,
    FIRST_SWAP,
    PLAIN_MOVES,
    RANKS,
    SUITS,
    amount_count,
)
from gamehost_commerce.hands import strength
from gamehost_commerce.options import CommerceOptions

Array = NDArray[Any]

KEEP_HAND, TAKE_WIDOW, KNOCK = range(len(PLAIN_MOVES))
NEVER = 1 << 62  # a count of hands or swaps that no game reaches, and that fits an int64

_CARD_FLAGS = np.array(
    [(1 << rank) | (1 << (RANKS + suit)) for rank in range(RANKS) for suit in range(SUITS)]
)
_MASKS = np.array([np.arange(ACTIONS) >= KNOCK, np.arange(ACTIONS) < KNOCK])  # by `is_choosing`


def _strength_table() -> Array:
    """Each hand's strength, by its three cards in any order."""
    table = np.zeros((len(DECK),) * 3, np.int16)
    strengths = np.array([strength(hand) for hand in combinations(DECK, 3)])
    for cards in permutations(np.array(list(combinations(range(len(DECK)), 3))).T):
        table[cards] = strengths
    return table


_STRENGTHS = _strength_table()


class CommerceEngine(Engine):
    """What a seat has is in flat arrays, at its place `game * seats + seat`."""

    options: CommerceOptions

    def setup(self) -> None:
        size, seats = self.size, self.seats
        self.last_hand = min(self.options.hands or NEVER, NEVER)
        self.max_swaps = min(self.options.max_swaps or NEVER, NEVER)
        self.first_places = np.arange(size) * seats
        self.order = (np.arange(seats)[:, None] + np.arange(seats)) % seats  # from each seat on
        self.deck = self.luck.piles(len(DECK), most=3 * seats + 3)
        self.hand_number = np.zeros(size, np.int64)
        self.dealer = np.zeros(size, np.intp)
        self.is_choosing = np.zeros(size, np.bool_)
        self.knocker = np.zeros(size, np.intp)  # -1 until the first knock
        self.widow = np.zeros((size, 3), np.intp)
        self.hands = np.zeros((size * seats, 3), np.intp)
        self.known = np.zeros(size * seats, np.int64)  # a bit for each card
        self.swaps = np.zeros(size * seats, np.int64)

    def start(self, games: Array) -> None:
        self.hand_number[games] = 1
        self.dealer[games] = self.options.dealer
        self._deal(games)

    def play(self, actions: Array) -> None:
        places = self.first_places + self.turn
        taking = np.flatnonzero(actions == TAKE_WIDOW)
        self._take_widow(taking, places[taking])
        swapping = np.flatnonzero(actions >= FIRST_SWAP)
        self._swap(swapping, places[swapping], actions[swapping] - FIRST_SWAP)
        self.is_choosing[:] = False

        is_knock = actions == KNOCK
        is_shown = (is_knock & (self.knocker >= 0)) | (self.swaps[places] == self.max_swaps)
        knocking = np.flatnonzero(is_knock)
        self.knocker[knocking] = self.turn[knocking]
        next_seat = self.order[1]
        self.turn = next_seat[self.turn]
        skipping = np.flatnonzero(self.turn == self.knocker)
        self.turn[skipping] = next_seat[self.turn[skipping]]
        self._show_down(np.flatnonzero(is_shown))

    def observe(self) -> tuple[Array, Array]:
        places = self.first_places + self.order.take(self.turn, axis=1)
        hand = np.ascontiguousarray(self.hands.take(places[0], axis=0).T)
        observation = self._flags(places, hand).astype(np.float32)
        observation[:, -amount_count(self.seats) :] = self._amounts(places, hand).T
        return observation, _MASKS.take(self.is_choosing, axis=0)

    def _deal(self, games: Array) -> None:
        self.deck.refill(games)
        cards = self.deck.draw(games, 3 * self.seats + 3)
        places = (self.first_places[games, None] + np.arange(self.seats)).ravel()
        self.hands[places] = cards[:, :-3].reshape(-1, 3)
        self.widow[games] = cards[:, -3:]
        self.known[places] = self.swaps[places] = 0
        self.knocker[games] = -1
        self.is_choosing[games] = True
        self.turn[games] = self.dealer[games]

    def _take_widow(self, games: Array, places: Array) -> None:
        took = self.widow[games]
        self.widow[games] = self.hands[places]
        self.hands[places] = took
        self.known[places] = sum(1 << card for card in took.T)

    def _swap(self, games: Array, places: Array, choices: Array) -> None:
        hand_position = choices // 3
        widow_position = choices - 3 * hand_position  # numpy's % is slow
        in_hands, in_widow = 3 * places + hand_position, 3 * games + widow_position
        hands, widow = self.hands.reshape(-1), self.widow.reshape(-1)
        gave, took = hands[in_hands], widow[in_widow]
        hands[in_hands], widow[in_widow] = took, gave
        self.known[places] = (self.known[places] & ~(1 << gave)) | (1 << took)
        self.swaps[places] += 1

    def _show_down(self, games: Array) -> None:
        # From the dealer on, so that the first of the best hands wins a tie.
        seats = self.order.take(self.dealer[games], axis=1)
        hands = self.hands.take(self.first_places[games] + seats, axis=0)
        best = _strength(hands[..., 0], hands[..., 1], hands[..., 2]).argmax(axis=0)
        self.scores[games, self.order[best, self.dealer[games]]] += 1
        is_over = self.hand_number[games] == self.last_hand
        self.turn[games[is_over]] = -1
        games = games[~is_over]
        self.hand_number[games] += 1
        self.dealer[games] = self.order[1, self.dealer[games]]
        self._deal(games)

    def _flags(self, places: Array, hand: Array) -> Array:
        """Whole rows of an observation, with room left for the amounts."""
        known = self.known[places]
        return unpack(
            *((card, CARD_FLAGS) for card in _CARD_FLAGS.take(hand)),
            *((card, CARD_FLAGS) for card in _CARD_FLAGS.take(self.widow.T)),
            *((is_known, 1) for is_known in (known[0] >> hand) & 1),
            *((cards, len(DECK)) for cards in known[1:]),
            (self.is_choosing, 1),
            (self._from_turn(1 << self.dealer), self.seats),
            (self._from_turn(1 << (self.knocker + 1) >> 1), self.seats),  # no bit for -1
            (np.zeros_like(self.turn), amount_count(self.seats)),
        )

    def _from_turn(self, seats: Array) -> Array:
        """Sets of seats, a bit each, turned so that the seat to move has the lowest."""
        turned: Array = ((seats | (seats << self.seats)) >> self.turn) & ((1 << self.seats) - 1)
        return turned

    def _amounts(self, places: Array, hand: Array) -> Array:
        hands, max_swaps = self.options.hands, self.options.max_swaps
        features = [
            *self.swaps[places] * (1 / max_swaps if max_swaps else 0),
            *self.scores.take(places) * (1 / (hands or self.hand_number)),
            _strength(*hand) / BEST_STRENGTH,
            self.hand_number * (1 / hands if hands else 0),
        ]
        return np.array(features, np.float32)


def _strength(first: Array, second: Array, third: Array) -> Array:
    strengths: Array = _STRENGTHS.take((first * len(DECK) + second) * len(DECK) + third)
    return strengths
