"""Five-card draw for many games at once. `gamehost check` holds it to the rules."""

from itertools import combinations_with_replacement, permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamehost import DECK
from gamehost.rl import Engine, unpack
from gamehost_poker.encoding import (
    AMOUNTS,
    CARD_FLAGS,
    CATEGORIES,
    DRAW_SIZES,
    FIRST_DRAW,
    FIRST_WAGER,
    FLAGS,
    LIMITS_IN_A_HAND,
    PHASES,
    PLAIN_MOVES,
    RANKS,
    ROUND_FEATURES,
    SUITS,
    highest_limit,
)
from gamehost_poker.hands import category, strength
from gamehost_poker.options import PokerOptions
from gamehost_poker.rules import MAX_WAGERS

Array = NDArray[Any]

CHECK, FOLD, CALL, DECLINE, ACCEPT = range(len(PLAIN_MOVES))
STAKES, FIRST_BETS, DRAW, SECOND_BETS = range(len(PHASES))
NEVER = 1 << 62  # a count of hands that no game reaches, and that fits an int64

_CARD_FLAGS = np.array(
    [(1 << rank) | (1 << (RANKS + suit)) for rank in range(RANKS) for suit in range(SUITS)]
)
_THROWN = unpack((np.arange(32), 5)).T.copy()  # by position and draw
_DRAW_SIZE_FLAGS = 1 << _THROWN.sum(axis=0)
_PLACE_VALUES = RANKS ** np.arange(5)


def _strength_table() -> Array:
    """Each hand's strength, by whether it is a flush and by its ranks as digits in base 13."""
    table = np.zeros((2, RANKS**5), np.int32)
    sets = [ranks for ranks in combinations_with_replacement(range(RANKS), 5) if len({*ranks}) > 1]
    # Equal ranks lie side by side, so suits in rotation make real cards and never a flush.
    mixed = [[DECK[rank * SUITS + at % SUITS] for at, rank in enumerate(ranks)] for ranks in sets]
    suited = [[DECK[rank * SUITS] for rank in ranks] for ranks in sets]
    strengths = [
        [strength(hand) for hand in mixed],
        [strength(hand) if len({*hand}) == 5 else 0 for hand in suited],
    ]
    keys = np.array(sets) @ np.array(list(permutations(_PLACE_VALUES))).T
    table[:, keys] = np.array(strengths)[:, :, None]
    return table


_STRENGTHS = _strength_table()


class PokerEngine(Engine):
    """What a seat has is in flat arrays, at its place `2 * game + seat`. `place ^ 1` faces it."""

    options: PokerOptions

    def setup(self) -> None:
        size, options = self.size, self.options
        self.ante = min(options.ante, options.bankroll)
        self.last_hand = min(options.hands or NEVER, NEVER)
        self.offer_every = min(options.offer_every or NEVER, NEVER)
        self.games = np.arange(size)
        self.cut_deck = self.luck.piles(len(DECK), most=2)
        self.deck = self.luck.piles(len(DECK), most=20)
        self.phase, self.dealer, self.hand_number, self.limit = np.zeros((4, size), np.int64)
        self.pot, self.to_call, self.wagers = np.zeros((3, size), np.int64)
        self.rounds = np.zeros((size, 2 * ROUND_FEATURES), np.float32)
        self.stacks, self.strengths = np.zeros((2, 2 * size), np.int64)
        self.thrown, self.drew = np.zeros((2, 2 * size), np.int64)  # as flags
        self.hands = np.zeros((5, 2 * size), np.int8)  # a row for each position
        # By size, the masks of the wagers up to it and of those above it.
        actions = np.arange(FIRST_WAGER + highest_limit(options))
        self.up_to = actions < FIRST_WAGER + np.arange(highest_limit(options) + 1)[:, None]
        self.above = ~self.up_to

    def start(self, games: Array) -> None:
        options = self.options
        self.stacks[_both(games)] = options.bankroll
        self.limit[games] = options.limit
        self.hand_number[games] = 1
        if options.dealer is None:
            self._cut(games)
        else:
            self.dealer[games] = options.dealer
        self._clear_table(games)
        self._deal(games)

    def play(self, actions: Array) -> None:
        is_dealer = self.turn == self.dealer
        places = 2 * self.games + self.turn
        is_wager, is_draw = actions >= FIRST_WAGER, self.phase == DRAW
        is_check, is_call, is_accept = actions == CHECK, actions == CALL, actions == ACCEPT
        round_ends = is_call | (is_check & is_dealer)
        draw_ends = is_draw & is_dealer

        sizes = is_wager * (actions - (FIRST_WAGER - 1))
        self._note_bets(np.flatnonzero(is_check & ~is_dealer), np.flatnonzero(is_wager), sizes)
        paid = (is_call | is_wager) * self.to_call + sizes
        self.stacks[places] -= paid
        self.pot += paid
        self.to_call = sizes
        self.wagers = is_wager * (self.wagers + 1)
        drawing = np.flatnonzero(is_draw)
        self._draw(drawing, places[drawing], actions[drawing] - FIRST_DRAW)
        self.limit <<= is_accept & is_dealer

        is_all_in = (self.stacks[0::2] == 0) | (self.stacks[1::2] == 0)
        is_shown = (round_ends & (self.phase == SECOND_BETS)) | (draw_ends & is_all_in)
        self.turn ^= 1
        self._begin(np.flatnonzero(round_ends & ~is_shown), DRAW)
        self._begin(np.flatnonzero(draw_ends & ~is_shown), SECOND_BETS)

        ended = np.flatnonzero(is_shown | (actions == FOLD))
        self._award(ended, places[ended], is_shown[ended])
        answered = np.flatnonzero((actions == DECLINE) | (is_accept & is_dealer))
        self._deal(np.concatenate([answered, self._next_hand(ended)]))

    def observe(self) -> tuple[Array, Array]:
        places = 2 * self.games + self.turn
        own, other = self.stacks[places], self.stacks[places ^ 1]
        observation = self._flags(places).astype(np.float32)
        observation[:, FLAGS : FLAGS + 2 * ROUND_FEATURES] = self.rounds
        observation[:, FLAGS + 2 * ROUND_FEATURES :] = self._money(own, other).T
        return observation, self._mask(own, other)

    def _cut(self, games: Array) -> None:
        while len(games):
            self.cut_deck.refill(games)
            first, second = (self.cut_deck.draw(games, 2) // SUITS).T
            self.dealer[games] = second > first
            games = games[first == second]

    def _clear_table(self, games: Array) -> None:
        self.pot[games] = self.to_call[games] = self.wagers[games] = self.rounds[games] = 0
        places = _both(games)
        self.thrown[places] = self.drew[places] = 0

    def _deal(self, games: Array) -> None:
        shorter = np.minimum(self.stacks[2 * games], self.stacks[2 * games + 1])
        ante = np.minimum(shorter, self.ante)
        places = _both(games)
        self.stacks[places] -= np.concatenate([ante, ante])
        self.pot[games] = 2 * ante
        self.deck.refill(games)
        hands = [self.deck.draw(games, 5).T for _seat in (0, 1)]
        self._take(places, np.concatenate(hands, axis=1))
        self._begin(games, np.where(shorter == ante, DRAW, FIRST_BETS))

    def _begin(self, games: Array, phase: int | Array) -> None:
        self.phase[games] = phase
        self.turn[games] = 1 - self.dealer[games]

    def _take(self, places: Array, hands: Array) -> None:
        cards = hands.astype(np.int8)
        for held, card in zip(self.hands, cards, strict=True):
            held[places] = card
        ranks = cards // SUITS
        suits = cards - ranks * SUITS
        is_flush = (suits[1:] == suits[0]).all(axis=0)
        keys = is_flush * RANKS**5 + np.einsum("i,ij", _PLACE_VALUES, ranks)
        self.strengths[places] = _STRENGTHS.take(keys)

    def _note_bets(self, opening_checks: Array, wagering: Array, sizes: Array) -> None:
        first_column = (self.phase == SECOND_BETS) * ROUND_FEATURES
        self.rounds[opening_checks, first_column[opening_checks]] = 1
        columns = first_column[wagering] + 1 + self.wagers[wagering]
        self.rounds[wagering, columns] = sizes[wagering] / self.limit[wagering]

    def _draw(self, games: Array, places: Array, choices: Array) -> None:
        thrown, hands = _THROWN.take(choices, axis=1), self.hands.take(places, axis=1)
        self.drew[places] = _DRAW_SIZE_FLAGS[choices]
        self.thrown[places] = (thrown.astype(np.int64) << hands).sum(axis=0)
        drawn = self.deck.draw(games, 5, where=thrown.T).T
        self._take(places, hands + thrown * (drawn - hands))

    def _award(self, games: Array, places: Array, is_shown: Array) -> None:
        """`places` made the last move, which was a fold unless the hands are shown."""
        lead = np.sign(self.strengths[places] - self.strengths[places ^ 1])
        pot = self.pot[games]
        share = is_shown * pot * (lead + 1) // 2
        self.stacks[places] += share
        self.stacks[places ^ 1] += pot - share
        self.scores[games, 0] = winnings = self.stacks[2 * games] - self.options.bankroll
        self.scores[games, 1] = -winnings

    def _next_hand(self, games: Array) -> Array:
        """End the game, offer higher stakes, or neither. Returns the games to deal now."""
        is_broke = (self.stacks[2 * games] == 0) | (self.stacks[2 * games + 1] == 0)
        is_over = is_broke | (self.hand_number[games] == self.last_hand)
        self.turn[games[is_over]] = -1
        games = games[~is_over]
        is_offered = self.hand_number[games] % self.offer_every == 0
        is_offered &= self.limit[games] < highest_limit(self.options)
        self.hand_number[games] += 1
        self.dealer[games] ^= 1
        self._clear_table(games)
        self._begin(games[is_offered], STAKES)
        dealt_now: Array = games[~is_offered]
        return dealt_now

    def _flags(self, places: Array) -> Array:
        """Whole rows of an observation, with room left for the amounts."""
        is_dealt = self.phase != STAKES
        cards = _CARD_FLAGS.take(self.hands.take(places, axis=1)) * is_dealt
        strengths: Any = self.strengths[places]
        return unpack(
            *((card, CARD_FLAGS) for card in cards),
            (self.thrown[places], len(DECK)),
            (is_dealt << category(strengths), CATEGORIES),
            (1 << self.phase, len(PHASES)),
            (self.turn == self.dealer, 1),
            (self.drew[places], DRAW_SIZES),
            (self.drew[places ^ 1], DRAW_SIZES),
            (np.zeros_like(places), AMOUNTS),
        )

    def _money(self, own: Array, other: Array) -> Array:
        options, most = self.options, LIMITS_IN_A_HAND * self.limit
        features = [
            self.to_call / self.limit,
            self.pot / (2 * (self.ante + most)),
            np.minimum(np.minimum(own, other), most) / most,
            own / (2 * options.bankroll),
            other / (2 * options.bankroll),
            self.limit / highest_limit(options),
            self.hand_number * (1 / options.hands if options.hands else 0),
        ]
        return np.array(features, np.float32)

    def _mask(self, own: Array, other: Array) -> Array:
        is_betting = (self.phase == FIRST_BETS) | (self.phase == SECOND_BETS)
        is_facing = self.to_call > 0
        most = np.minimum(np.minimum(own - self.to_call, other), self.limit)
        most *= is_betting & (self.wagers < MAX_WAGERS)
        least = np.maximum(np.minimum(self.to_call, most), 1)
        mask: Array = self.up_to.take(most, axis=0)
        mask &= self.above.take(least - 1, axis=0)
        mask[:, :FIRST_WAGER] = _OTHER_MOVES.take(2 * self.phase + is_facing, axis=0)
        return mask


def _both(games: Array) -> Array:
    """The places of seat 0 in these games, and then those of seat 1."""
    return np.concatenate([2 * games, 2 * games + 1])


def _other_moves() -> Array:
    """The mask of all but wagers, at twice the phase, plus 1 if there is something to call."""
    masks = np.zeros((len(PHASES), 2, FIRST_WAGER), np.bool_)
    masks[STAKES, :, [DECLINE, ACCEPT]] = True
    masks[DRAW, :, FIRST_DRAW:] = True
    for phase in (FIRST_BETS, SECOND_BETS):
        masks[phase, 0, CHECK] = masks[phase, 1, [FOLD, CALL]] = True
    return masks.reshape(-1, FIRST_WAGER)


_OTHER_MOVES = _other_moves()
