"""The expert and its hints."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from gamehost import Hint, Turn
from gamehost_commerce.expert.guesses import Guesses, Noise
from gamehost_commerce.expert.memory import Memory
from gamehost_commerce.expert.playouts import wins
from gamehost_commerce.hands import strength

_HEATS = ((250, 5), (750, 3), (1500, 1))  # the deals in each, and the most moves that go on
_DROP_AT = 2.0  # standard errors behind the leader
_HINT_DEALS = 4000
# After this many swaps in a hand it only improves or knocks, so that no standoff lasts.
_PATIENCE = 6

# Given moves and a number of deals: whether each move won on each.
Trial = Callable[[Sequence[str], int], NDArray[np.bool_]]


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
            won = np.hstack([won, trial(moves, deals)])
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
        chances = _trial(turn, self._memory)(moves, _HINT_DEALS).mean(axis=1)
        valued = [(move, float(chance)) for move, chance in zip(moves, chances, strict=True)]
        return Hint(valued, "chance of winning the hand")


def _trial(turn: Turn, memory: Memory) -> Trial:
    memory.learn(turn.events)
    habits = memory.habits(len(turn.players))
    guesses = Guesses(turn.seat, turn.view, memory.hand, habits)
    noise = Noise(turn.random)
    return lambda moves, deals: wins(turn, moves, guesses.deal(deals, noise), habits, noise)


def _strongest_first(turn: Turn) -> list[str]:
    """The legal moves by the hand that they leave, which decides between equal chances."""
    hand = turn.view["hand"]

    def strength_after(move: str) -> int:
        if move.startswith("swap"):
            _, gave, took = move.split()
            return strength([took if card == gave else card for card in hand])
        return strength(turn.view["widow"] if move == "take-widow" else hand)

    return sorted(turn.legal, key=strength_after, reverse=True)
