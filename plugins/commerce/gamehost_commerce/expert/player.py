"""The expert and its hints."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from gamehost import Hint, Turn
from gamehost_commerce.expert.guesses import Guesses, Noise
from gamehost_commerce.expert.memory import Memory
from gamehost_commerce.expert.playouts import Showdowns, play_out
from gamehost_commerce.expert.reasons import Explanation, strength_after

_HEATS = ((250, 5), (750, 3), (1500, 1))  # the deals in each, and the most moves that go on
_DROP_AT = 2.0  # standard errors behind the leader
_HINT_DEALS = 4000
# Giving way in a standoff loses hands, so it holds out for as long as the usual `max_swaps` lets
# it. After this many swaps it only improves or knocks, so that a hand with no such limit ends too.
_PATIENCE = 30

# Given moves and a number of deals: how each move fared on each.
Trial = Callable[[Sequence[str], int], Showdowns]


class Expert:
    def __init__(self) -> None:
        self._memory = Memory()

    def __call__(self, turn: Turn) -> str:
        trial = _trial(turn, self._memory)
        moves = _strongest_first(turn)
        if turn.view["swaps"][turn.seat] >= _PATIENCE:
            moves = moves[: moves.index("knock") + 1]
        won = np.empty((len(moves), 0), bool)
        for deals, places in _HEATS:
            if len(moves) == 1:
                break
            won = np.hstack([won, trial(moves, deals).won])
            order = np.argsort(-won.sum(axis=1), kind="stable")
            leader = won[order[0]]
            # Only the deals on which two moves fare differently tell them apart.
            lead = leader.sum() - won.sum(axis=1)
            is_close = lead <= _DROP_AT * np.sqrt((won != leader).sum(axis=1))
            order = order[is_close[order]][:places]
            moves, won = [moves[row] for row in order], won[order]
        return moves[0]


class Adviser:
    def __init__(self) -> None:
        self._memory = Memory()

    def __call__(self, turn: Turn) -> Hint:
        moves = _strongest_first(turn)
        explanation = Explanation(turn, moves, _trial(turn, self._memory)(moves, _HINT_DEALS))
        return Hint(
            list(explanation.chances.items()),
            "chance of winning the hand",
            reason=explanation.reason(),
            theme=explanation.theme(),
            themes=explanation.themes(),
            noise=explanation.noise,
            unit="hands",
            against=explanation.against,
            words=explanation.words(),
        )


def _trial(turn: Turn, memory: Memory) -> Trial:
    memory.learn(turn.events)
    habits = memory.habits(len(turn.players))
    guesses = Guesses(turn.seat, turn.view, memory.hand, habits)
    noise = Noise(turn.random)
    return lambda moves, deals: play_out(turn, moves, guesses.deal(deals, noise), habits, noise)


def _strongest_first(turn: Turn) -> list[str]:
    """The legal moves by the hand that they leave, which decides between equal chances."""
    return sorted(turn.legal, key=partial(strength_after, turn.view), reverse=True)
