"""A local best response to the base strategy, playing real cards and any size.

It knows the base strategy. Before the draw it weighs every size and all 32 discards, with exact
odds for its own five cards. After the draw it also ranks hands exactly and allows for the cards
that it has seen, against a large sample of the expert's possible holdings.
"""

from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.strength.poker import responder
from benchmarks.strength.poker.responder import Branch, after_mine, after_theirs
from gamehost import DECK, Turn
from gamehost_poker.expert import tables
from gamehost_poker.expert.buckets import GRADES, MOST_DRAWN, discards, grade
from gamehost_poker.expert.history import Hand, History
from gamehost_poker.expert.line import Step, follow
from gamehost_poker.expert.odds import outcomes
from gamehost_poker.expert.players import spelled
from gamehost_poker.expert.tree import Array, Kind
from gamehost_poker.hands import strength

_HOLDINGS = 60_000
_BIT = {card: 1 << number for number, card in enumerate(DECK)}


class _Holdings(NamedTuple):
    cards: NDArray[np.int64]  # dealt and drawn, as bits
    bucket: NDArray[np.int64]
    grade: NDArray[np.int64]
    strength: NDArray[np.int64]


@cache
def _holdings(count: int) -> _Holdings:
    """Random deals, each drawing `count` cards as the expert would."""
    random = Random(count)
    rows = []
    for _ in range(_HOLDINGS):
        cards = random.sample(DECK, 5 + count)
        dealt = cards[:5]
        thrown = discards(dealt, count)
        made = [card for card in cards if card not in thrown]
        bits = sum(_BIT[card] for card in cards)
        rows.append((bits, tables.buckets().of(dealt), grade(made), strength(made)))
    return _Holdings(*np.array(rows).T.copy())


class _OneHand:
    """Payoffs for one exact hand. A reach is [its mass, its mass beaten less beating][grade]."""

    def met(self, reach: Array) -> Array:
        return np.asarray(reach[0].sum())

    def edge(self, reach: Array) -> Array:
        return np.asarray(reach[1].sum())


class LocalBestResponse:
    """For deep stacks."""

    def __init__(self) -> None:
        self._history = History()
        self._dealt: list[str] = []
        self._ways: list[list[str]] = []

    def __call__(self, turn: Turn) -> str:
        if self._history.read(turn.seat, turn.events) or not self._dealt:
            self._study(turn.view["hand"])
        hand, cards = self._history.hand, turn.view["hand"]
        spot = follow(hand.stakes, hand.steps).spot
        if turn.view["phase"] == "second-bets":
            return spelled(spot, self._after_draw(hand, cards), cards)
        plan = responder.plan(responder.deep(hand.stakes), hand.position)
        for step in hand.steps:
            plan = plan.after[step.move] if step.kind is Kind.BET else plan
        if plan.made is None:
            values = {m: p.value(self._counts, self._odds)[0] for m, p in plan.after.items()}
            return spelled(spot, max(values, key=values.__getitem__), cards)
        made = plan.made[self._counts, spot.seen[0] if spot.seen else 0]
        thrown = self._ways[(made * self._odds[..., 0]).sum(axis=1).argmax()]
        return " ".join(["draw", *thrown]) if thrown else "stand"

    def _study(self, cards: list[str]) -> None:
        self._dealt = cards
        self._ways = [[c for i, c in enumerate(cards) if way >> i & 1] for way in range(32)]
        self._counts = [min(len(way), MOST_DRAWN) for way in self._ways]
        self._odds = np.array([outcomes(cards, way) for way in self._ways], np.float32)[..., None]

    def _after_draw(self, hand: Hand, cards: list[str]) -> int:
        branches = responder.start(responder.deep(hand.stakes))
        for step in hand.steps:
            node = branches[0].line.spot.node
            if node.player == hand.position:
                branches = after_mine(branches, step)
            else:
                branches = after_theirs(branches)[step.move]
                if node.kind is Kind.DRAW:
                    branches = self._facing(branches, _holdings(step.move), cards)

        def value(move: int) -> float:
            onward = after_mine(branches, Step(Kind.BET, move))
            return float(responder.last_round(_OneHand(), hand.position, onward))

        return max(responder.my_moves(branches[0].line.spot), key=value)

    def _facing(self, branches: list[Branch], held: _Holdings, cards: list[str]) -> list[Branch]:
        possible = (held.cards & sum(_BIT[card] for card in {*cards, *self._dealt})) == 0
        cells = (held.bucket * GRADES + held.grade)[possible]
        edges = np.sign(strength(cards) - held.strength[possible])
        size = len(tables.buckets().prior) * GRADES
        joint = np.array([np.bincount(cells, None, size), np.bincount(cells, edges, size)])
        given_bucket = joint.reshape(2, -1, GRADES) / tables.buckets().prior[:, None]
        return [branch._replace(reach=branch.reach @ given_bucket) for branch in branches]
