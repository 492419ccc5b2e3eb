"""The expert at the table."""

import math
from collections.abc import Iterator

from gamehost import Reply, Turn
from gamehost_poker.expert.base import BaseStrategy, sampled, spelled
from gamehost_poker.expert.betting import FOLD, Kind, Spot
from gamehost_poker.expert.buckets import COUNTS
from gamehost_poker.expert.deal import deal
from gamehost_poker.expert.history import Hand, History
from gamehost_poker.expert.opponent import LEAST_TRUST, Opponent
from gamehost_poker.expert.search import Care, Prospects, Search, final
from gamehost_poker.expert.talk import Patter
from gamehost_poker.expert.threads import one_blas_thread

_BACKLOG = 150  # of the hands that a resumed game hands over, only the latest are studied
CARE = Care(least_wager=0.03, least_size=0.15, least_raise=0.1, least_choice=math.inf)
_WORTH_LEAVING = 0.01  # of the pot: a gain this large multiplies a move's odds by e
# Divided by the square of the hands seen, this is added to it. A few hands show that a player
# strays from the equilibrium, but not yet how, and a sharp answer to a wrong guess is costly.
_EARLY_CAUTION = 30.0
_UNUSED = 0.01  # the odds given, at full trust, to a move that the equilibrium never makes
# On lines that the solver seldom reached, it leaves such a share of folds even to the best hands.
_STRAY_FOLDS = 0.05
_LATE_GAP = 0.28  # between the sizes that are weighed after the draw, where searching is cheap


class Expert:
    """Plays the equilibrium, and leans on what it learns as far as it trusts that."""

    def __init__(self) -> None:
        self._history = History()
        self._opponent = Opponent()
        self._base = BaseStrategy()
        self._patter = Patter()
        self._last: Hand | None = None

    @one_blas_thread()
    def __call__(self, turn: Turn) -> str | Reply:
        for finished in self._history.read(turn.seat, turn.events)[-_BACKLOG:]:
            self._opponent.learn(finished)
            self._last = finished
        if turn.view["phase"] == "stakes":
            return "accept"
        hand, cards = self._history.hand, turn.view["hand"]
        spot, mix = self._base.mix(hand, cards, turn.random)
        if mix.get(FOLD, 1) < _STRAY_FOLDS:
            mix[FOLD] = 0
        is_trusted = self._opponent.trust >= LEAST_TRUST
        ways = self._leaning(hand, cards, spot, mix) if is_trusted else mix.items()
        move = spelled(spot, sampled(ways, turn.random.random()), cards)
        # Their draw comes just before the dealer's, or just before the second round opens.
        follows_draw = spot.drawn == 1 or (spot.drawn and not spot.player and not spot.wagers)
        drew = hand.moves[-1] if follows_draw else None
        remark = self._patter.remark(hand, drew, self._last, turn.random)
        return Reply(move, remark) if remark else move

    def _leaning(
        self, hand: Hand, cards: list[str], spot: Spot, mix: dict[int, float]
    ) -> Iterator[tuple[int, float]]:
        """Moves with their odds, shifted toward what wins more from this opponent."""
        search = Search(hand, _prospects(spot, cards), self._opponent, CARE)
        if spot.kind is Kind.DRAW:
            values = dict(enumerate(search.draw_values().tolist()))
        else:
            values = {move: search.value(move) for move in sorted({*mix, *other_sizes(spot)})}
        trust, best = self._opponent.trust, max(values, key=values.__getitem__)
        worth_leaving = _WORTH_LEAVING + _EARLY_CAUTION / (self._opponent.hands_seen + 1) ** 2
        eagerness = trust / (worth_leaving * 2 * spot.level)
        usual = sum(share * values[move] for move, share in mix.items())
        for move, value in values.items():
            lean = math.exp((value - values[best]) * eagerness)
            yield move, mix.get(move, 0) * lean
            # While it is cautious, the lean alone would not keep it from a move that only loses.
            yield move if value > usual else best, _UNUSED * trust**2 * lean


def other_sizes(spot: Spot) -> list[int]:
    """Wagers to weigh besides the base strategy's, since a habit may not heed the price."""
    if not spot.most:
        return []
    if spot.drawn:
        return spot.sizes(_LATE_GAP) if spot.wagers < 2 else [spot.most]
    third_of_pot = min(max(spot.pot // 3, spot.least), spot.most)
    return [spot.most] if spot.wagers else [third_of_pot, spot.most]


def _prospects(spot: Spot, cards: list[str]) -> Prospects:
    if spot.drawn == 2:
        return final(cards)
    return Prospects(range(COUNTS), deal().draws[:, deal().bucket(cards)])
