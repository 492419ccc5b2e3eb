"""The expert and its hints."""

import numpy as np

from gamehost import Hint, Reply, Turn
from gamehost_poker.expert import tables
from gamehost_poker.expert.buckets import MOST_DRAWN, discards, grade
from gamehost_poker.expert.history import Hand, History
from gamehost_poker.expert.line import Line, Spot, follow
from gamehost_poker.expert.odds import outcomes
from gamehost_poker.expert.opponent import Opponent
from gamehost_poker.expert.search import Search
from gamehost_poker.expert.talk import Patter
from gamehost_poker.expert.tree import CALL, FOLD, Array, Kind

MEASURE = "expected net dollars for the hand"

_LEAST_TRUST = 0.1  # below this, searching would hardly change the mix
_WORTH_LEAVING = 0.01  # of the pot: a gain this large multiplies a move's odds by e
# Divided by the square of the hands seen, this is added to it. A few hands show that a player
# strays from the equilibrium, but not yet how, and a sharp answer to a wrong guess is costly.
_EARLY_CAUTION = 30.0
_UNUSED = 0.01  # the odds given, at full trust, to a move that the equilibrium never makes


def hand_index(spot: Spot, cards: list[str]) -> int:
    """Where these cards are in the arrays at this spot."""
    return grade(cards) if spot.node.drawn == 2 else tables.buckets().of(cards)


def spelled(spot: Spot, move: int, cards: list[str]) -> str:
    """One of `spot.real_moves()`, as the game writes it."""
    if spot.node.kind is Kind.DRAW:
        return " ".join(["draw", *discards(cards, move)]) if move else "stand"
    if not spot.money.to_call:
        return f"bet {move}" if move else "check"
    return {FOLD: "fold", CALL: "call"}.get(move, f"raise {move}")


def sample(weights: Array, chance: float) -> int:
    running = weights.cumsum(dtype=np.float64)
    return int(np.searchsorted(running, chance * running[-1], "right"))


class _Watcher:
    """Learns from a seat's events alone, whoever made its moves."""

    def __init__(self) -> None:
        self._history = History()
        self._opponent = Opponent()
        self._last: Hand | None = None

    def _watch(self, turn: Turn) -> Hand:
        for hand in self._history.read(turn.seat, turn.events):
            shown = grade(hand.shown) if hand.shown else None
            self._opponent.learn(follow(hand.stakes, hand.steps), 1 - hand.position, shown)
            self._last = hand
        return self._history.hand


class Expert(_Watcher):
    """Plays the equilibrium, and leans on what it learns as far as it trusts that."""

    def __init__(self) -> None:
        super().__init__()
        self._patter = Patter()
        self._coin_for: Hand | None = None
        self._coin = 0.0

    def __call__(self, turn: Turn) -> str | Reply:
        hand = self._watch(turn)
        if turn.view["phase"] == "stakes":
            return "accept"
        if hand is not self._coin_for:  # one reading of odd sizes holds for the whole hand
            self._coin_for, self._coin = hand, turn.random.random()
        line = follow(hand.stakes, hand.steps, self._coin)
        cards = turn.view["hand"]
        index = sample(self._mix(line, hand_index(line.spot, cards)), turn.random.random())
        move = spelled(line.spot, line.spot.real_moves()[index], cards)
        remark = self._patter.remark(hand, self._last, turn.random)
        return Reply(move, remark) if remark else move

    def _mix(self, line: Line, held: int) -> Array:
        mix = line.mix()[:, held]
        trust = self._opponent.trust
        if trust < _LEAST_TRUST:
            return mix
        values = Search(line, self._opponent, quick=True).values()[:, held]
        worth_leaving = _WORTH_LEAVING + _EARLY_CAUTION / (self._opponent.hands_seen + 1) ** 2
        gains = (values - values.max()) / (worth_leaving * 2 * line.spot.money.level)
        leaning: Array = (mix + _UNUSED * trust**2) * np.exp(gains * trust)
        return leaning


class Adviser(_Watcher):
    """Values every legal move, against the opponent as the expert would read it by now."""

    def __call__(self, turn: Turn) -> Hint:
        hand = self._watch(turn)
        if turn.view["phase"] == "stakes":  # the game is the same for both at any limit
            return Hint([(move, 0.0) for move in turn.legal], MEASURE)
        line = follow(hand.stakes, hand.steps)
        search = Search(line, self._opponent, quick=False)
        cards = turn.view["hand"]
        if line.spot.node.kind is Kind.DRAW:
            made = search.after_draw()
            thrown = [move.split()[1:] for move in turn.legal]
            values = [outcomes(cards, out) @ made[min(len(out), MOST_DRAWN)] for out in thrown]
        else:
            solved = search.values()[:, hand_index(line.spot, cards)]
            wanted = [_amount(move) for move in turn.legal]
            values = list(np.interp(wanted, line.spot.real_moves(), solved))
        # Adding zero turns -0.0 into 0.0.
        dollars = [round(float(value), 2) + 0.0 for value in values]
        return Hint(list(zip(turn.legal, dollars, strict=True)), MEASURE)


def _amount(move: str) -> int:
    verb, _, dollars = move.partition(" ")
    return FOLD if verb == "fold" else int(dollars or CALL)
