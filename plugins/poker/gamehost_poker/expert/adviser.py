"""Hints: every legal move valued against the equilibrium, and what the opponent's habits add."""

from collections import deque
from functools import lru_cache

import numpy as np

from gamehost import Hint, Turn
from gamehost_poker.expert import player
from gamehost_poker.expert.base import base_mix, spelled
from gamehost_poker.expert.betting import CALL, Kind, amount_of
from gamehost_poker.expert.buckets import MOST_DRAWN
from gamehost_poker.expert.equilibrium import Equilibrium
from gamehost_poker.expert.history import Hand, History
from gamehost_poker.expert.odds import every_discard, outcomes
from gamehost_poker.expert.opponent import LEAST_TRUST, Opponent
from gamehost_poker.expert.reading import likeliest
from gamehost_poker.expert.reasons.bets import Bets
from gamehost_poker.expert.reasons.choice import Choice
from gamehost_poker.expert.reasons.draws import Draws
from gamehost_poker.expert.search import Care, Prospects, Search, final
from gamehost_poker.expert.threads import one_blas_thread

MEASURE = "expected net dollars for the hand"
UNIT = "dollars"

# The model starts afresh from the last block of this many hands whenever a block ends. So a hint
# is the same however many came before it, and a long past costs nothing.
_BLOCK = 100
_CARE = Care(least_wager=0.01, least_size=0.06, least_raise=0.03, least_choice=0.1)
# Between the sizes that are searched, before and after the draw. The rest are interpolated.
_EARLY_GAP, _LATE_GAP = 0.25, 0.1
# Shares of the pot: against the equilibrium, and what full trust in the model adds to its error.
_NOISE, _MODEL_NOISE = 0.02, 0.04
_USUAL = 0.1  # a move that the equilibrium makes this often is sound
_KNOWN_TO_STRAY = 0.5  # the trust in the model at which its habits are worth a remark
_NEVER = 1e-5  # a smaller share is left by rounding


class Adviser:
    """Learns from a seat's events alone, whoever made its moves."""

    def __init__(self) -> None:
        self._history = History()
        self._equilibrium = Equilibrium()
        self._opponent = Opponent()
        self._finished = 0
        self._recent: deque[Hand] = deque(maxlen=2 * _BLOCK)

    @one_blas_thread()
    def __call__(self, turn: Turn) -> Hint:
        self._study(self._history.read(turn.seat, turn.events))
        if turn.view["phase"] == "stakes":
            values = [(move, 0.0) for move in turn.legal]
            return Hint(
                values, MEASURE, "Either will do: the game is even at any limit.", unit=UNIT
            )
        hand, cards = self._history.hand, turn.view["hand"]
        spot, mix = base_mix(hand, cards, likeliest)
        mine = final(cards) if spot.drawn == 2 else _every_draw(tuple(cards))
        is_draw = spot.kind is Kind.DRAW

        def against(opponent: Opponent, care: Care, sizes: list[int], noise: float) -> Choice:
            search, dollars = Search(hand, mine, opponent, care), round(2 * spot.level * noise, 2)
            if is_draw:
                return Draws(cards, _in_cents(_by_discards(turn, search)), dollars, search)
            wagers = sorted(size for size in {*sizes, *mix} if size > CALL)
            return Bets(cards, _in_cents(_by_amount(turn, search, wagers)), dollars, search)

        ladder = spot.sizes(_LATE_GAP if spot.drawn else _EARLY_GAP)
        fixed, remark, excused = against(self._equilibrium, _CARE, ladder, _NOISE), None, []
        if (trust := self._opponent.trust) >= LEAST_TRUST:
            # As the expert weighs habits: finer sizes and rare lines add only the model's guesses.
            noise = _NOISE + _MODEL_NOISE * trust
            learnt = against(self._opponent, player.CARE, player.other_sizes(spot), noise)
            remark = learnt.remark(fixed) if trust >= _KNOWN_TO_STRAY else None
            excused = [m for m in turn.legal if learnt.is_good(m) and not fixed.is_good(m)]
        shares = {spelled(spot, move, cards): min(p, 1.0) for move, p in mix.items() if p > _NEVER}
        return Hint(
            list(fixed.values.items()),
            MEASURE,
            reason=fixed.reason(),
            theme="the draw" if is_draw else "facing a bet" if spot.to_call else "betting",
            themes=fixed.themes(),
            noise=fixed.noise,
            unit=UNIT,
            sound=[move for move, share in shares.items() if share >= _USUAL],
            against=fixed,
            mix=shares,
            habits=fixed.habits(),
            remark=remark,
            excused=excused,
            words=fixed.words(),
        )

    def _study(self, hands: list[Hand]) -> None:
        self._recent.extend(hands)
        before, self._finished = self._finished, self._finished + len(hands)
        if self._finished // _BLOCK > max(before // _BLOCK, 1):
            self._opponent = Opponent()
            hands = list(self._recent)[-(_BLOCK + self._finished % _BLOCK) :]
        for hand in hands:
            self._opponent.learn(hand)


@lru_cache(maxsize=2)
def _every_draw(cards: tuple[str, ...]) -> Prospects:
    ways = every_discard(cards)
    odds = np.array([outcomes(cards, thrown) for thrown in ways], np.float32)
    return Prospects([min(len(thrown), MOST_DRAWN) for thrown in ways], odds)


def _by_discards(turn: Turn, search: Search) -> dict[str, float]:
    values = search.draw_values().tolist()
    by_thrown = dict(zip(every_discard(turn.view["hand"]), values, strict=True))
    return {move: by_thrown[tuple(move.split()[1:])] for move in turn.legal}


def _by_amount(turn: Turn, search: Search, sizes: list[int]) -> dict[str, float]:
    """A wager's value is only ever interpolated between those of these `sizes`."""
    values = [search.value(size) for size in sizes]
    return {
        move: float(np.interp(amount, sizes, values)) if amount > CALL else search.value(amount)
        for move in turn.legal
        for amount in [amount_of(move)]
    }


def _in_cents(values: dict[str, float]) -> dict[str, float]:
    return {move: round(value, 2) + 0.0 for move, value in values.items()}  # and never -0.0
