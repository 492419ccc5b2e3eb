"""Hints: every legal move valued against the opponent as the expert would read it by now."""

from collections import deque
from functools import lru_cache

import numpy as np

from gamehost import Hint, Turn
from gamehost_poker.expert import reasons
from gamehost_poker.expert.base import base_mix, spelled
from gamehost_poker.expert.betting import CALL, FOLD, Kind
from gamehost_poker.expert.buckets import MOST_DRAWN
from gamehost_poker.expert.history import Hand, History
from gamehost_poker.expert.odds import every_discard, outcomes
from gamehost_poker.expert.opponent import Opponent
from gamehost_poker.expert.reading import likeliest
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
# Shares of the pot: with no trust in the model of the opponent, and what full trust adds.
_NOISE, _MODEL_NOISE = 0.02, 0.04
_USUAL = 0.1  # a move that the equilibrium makes this often is sound
_KNOWN_TO_STRAY = 0.5  # but not against an opponent who is trusted this much to be no equilibrium


class Adviser:
    """Learns from a seat's events alone, whoever made its moves."""

    def __init__(self) -> None:
        self._history = History()
        self._opponent = Opponent()
        self._finished = 0
        self._recent: deque[Hand] = deque(maxlen=2 * _BLOCK)

    @one_blas_thread()
    def __call__(self, turn: Turn) -> Hint:
        self._study(self._history.read(turn.seat, turn.events))
        if turn.view["phase"] == "stakes":
            values = [(move, 0.0) for move in turn.legal]
            return Hint(values, MEASURE, reasons.for_offer(turn.legal[0]), unit=UNIT)
        hand, cards = self._history.hand, turn.view["hand"]
        spot, mix = base_mix(hand, cards, likeliest)
        mine = final(cards) if spot.drawn == 2 else _every_draw(tuple(cards))
        search = Search(hand, mine, self._opponent, _CARE)
        if spot.kind is Kind.DRAW:
            dollars = _in_cents(_by_discards(turn, search.draw_values().tolist()))
            best = max(dollars, key=dollars.__getitem__)
            odds = outcomes(cards, best.split()[1:])
            reason, themes = reasons.for_draw(cards, dollars, odds), {}
        else:
            dollars = _in_cents(_by_amount(turn, search, mix))
            best = max(dollars, key=dollars.__getitem__)
            ahead = search.showdown_chance()
            folds = search.fold_chance(_amount(best)) if _amount(best) > CALL else 0
            reason = reasons.for_bet(spot, _amount(best), ahead, folds)
            themes = {
                move: reasons.theme_of_loss(_amount(move), _amount(best), ahead)
                for move in dollars
                if move != best
            }
        trust = self._opponent.trust
        usual = [spelled(spot, move, cards) for move, chance in mix.items() if chance >= _USUAL]
        return Hint(
            list(dollars.items()),
            MEASURE,
            reason=reason,
            theme=reasons.theme(spot),
            themes=themes,
            noise=round(2 * spot.level * (_NOISE + _MODEL_NOISE * trust), 2),
            unit=UNIT,
            sound=usual if trust < _KNOWN_TO_STRAY else (),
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


def _by_discards(turn: Turn, values: list[float]) -> dict[str, float]:
    by_thrown = dict(zip(every_discard(turn.view["hand"]), values, strict=True))
    return {move: by_thrown[tuple(move.split()[1:])] for move in turn.legal}


def _by_amount(turn: Turn, search: Search, mix: dict[int, float]) -> dict[str, float]:
    """A wager's value is only ever interpolated between those of two other wagers."""
    spot = search.spot
    amounts = [_amount(move) for move in turn.legal]
    sizes = spot.sizes(_LATE_GAP if spot.drawn else _EARLY_GAP)
    searched = sorted({*sizes, *mix, *(amount for amount in amounts if amount <= CALL)})
    values = np.interp(amounts, searched, [search.value(move) for move in searched])
    return dict(zip(turn.legal, values.tolist(), strict=True))


def _in_cents(values: dict[str, float]) -> dict[str, float]:
    return {move: round(value, 2) + 0.0 for move, value in values.items()}  # and never -0.0


def _amount(move: str) -> int:
    verb, _, dollars = move.partition(" ")
    return FOLD if verb == "fold" else int(dollars or CALL)
