"""A hint in words: the best move, how much better it is, and why. Also the theme of each loss."""

from collections.abc import Sequence

import numpy as np

from gamehost import Turn, View
from gamehost_commerce.expert.cards import Strengths
from gamehost_commerce.expert.plans import after, denial, kept_together, plan
from gamehost_commerce.expert.playouts import Showdowns
from gamehost_commerce.hands import (
    SEQUENCE,
    THREE_CARD_POINT,
    TRICON,
    TWO_CARD_POINT,
    hand_name,
    strength,
)

_LEAST_NOISE = 0.01
_NOTABLE_CHANCE = 0.02  # a smaller difference between two chances is given as no reason
_NEARLY_ALL = 0.9
# The standards by which a reason compares the hands that two moves end with, highest first.
_STANDARDS = {
    100 * TRICON: "a tricon",
    100 * SEQUENCE: "a sequence or tricon",
    100 * THREE_CARD_POINT + 28: "a three-card point of 28 or better",
    100 * THREE_CARD_POINT + 24: "a three-card point of 24 or better",
    100 * THREE_CARD_POINT: "a three-card point or better",
    100 * TWO_CARD_POINT + 18: "a two-card point of 18 or better",
}
# Each move that names no card, as advice and as an option to compare with.
_PLAIN_MOVES = {
    "knock": ("Knock", "knocking"),
    "keep-hand": ("Keep your hand", "keeping your hand"),
    "take-widow": ("Take the widow", "taking the widow"),
}


def strength_after(view: View, move: str) -> int:
    """The strength of the hand that a move leaves."""
    return strength(after(view, move)[0])


class Explanation:
    """Why the move that won most playouts is better than the others.

    `moves` name the rows of `showdowns`, and come in order of the hand that they leave.
    """

    def __init__(self, turn: Turn, moves: Sequence[str], showdowns: Showdowns) -> None:
        self._turn, view, won = turn, turn.view, showdowns.won
        self.chances: dict[str, float] = dict(zip(moves, won.mean(axis=1).tolist(), strict=True))
        self._best = max(moves, key=self.chances.__getitem__)
        # Only the deals on which two moves fare differently add to the error of their gap.
        differing = (won != won[moves.index(self._best)]).sum(axis=1).max()
        self.noise = max(float(1.96 * np.sqrt(differing) / won.shape[1]), _LEAST_NOISE)
        self._is_dealing = view["phase"] == "dealer"
        self._held = {move: strength_after(view, move) for move in moves}
        self._ends = dict(zip(moves, map(Showdowns, *showdowns), strict=True))
        self._others = [move for move in moves if move != self._best]
        self._equals = [move for move in self._others if self._loss(move) <= self.noise]
        self._next = self._move_to_compare()

    def themes(self) -> dict[str, str]:
        """For each move that is not the best, the theme of the loss."""
        return {move: self._theme(move) for move in self._others}

    def theme(self) -> str | None:
        return self._theme(self._next) if self._next else None

    def words(self) -> dict[str, str]:
        orders = {move: _wordings(move)[0] for move in self.chances}
        return {move: order[0].lower() + order[1:] for move, order in orders.items()}

    def reason(self) -> str:
        advice = _wordings(self._best)[0]
        if len(self._equals) == 1:
            advice += f"; {_wordings(self._equals[0])[1]} is about as good"
        elif self._equals:
            advice += f"; {len(self._equals)} other moves are about as good"
        return f"{advice}. {self._comparison(self._next)}"

    def against(self, move: str) -> str:
        """The reason, with this move as the one to compare."""
        if move == self._best:
            return self.reason()
        if move in self._equals:
            return f"{_wordings(self._best)[0]}; {_wordings(move)[1]} is about as good."
        return f"{_wordings(self._best)[0]}. {self._comparison(move)}"

    def _comparison(self, other: str | None) -> str:
        wins = f"It wins {_percent(self.chances[self._best])} of hands"
        if not other:
            rivals = self._ends[self._best].rivals
            gap = _widest_gap(rivals, self._ends[self._best].mine)
            return (
                f"{wins}: a rival ends with {gap[0]} {gap[1]} of the time." if gap else f"{wins}."
            )
        against = f"against {_percent(self.chances[other])} for {_wordings(other)[1]}"
        return f"{wins}, {against}, because {self._cause(other)}."

    def _move_to_compare(self) -> str | None:
        """A clearly worse move: the one that tempts by leaving a better hand, or else the best."""
        worse = [move for move in self._others if move not in self._equals]
        if worse and self._held[worse[0]] > self._held[self._best]:
            return worse[0]
        worse.sort(key=self._loss)
        return next(filter(self._has_other_plan, worse), worse[0] if worse else None)

    def _has_other_plan(self, move: str) -> bool:
        aim = self._aims(move)[0]
        aimed = plan(self._turn, self._best, aim)
        return not aimed or aimed != plan(self._turn, move, aim)

    def _cause(self, other: str) -> str:
        best, ends = self._ends[self._best], self._ends[other]
        held, other_held = self._held[self._best], self._held[other]
        is_made = held >= 100 * THREE_CARD_POINT and held // 100 > other_held // 100
        gap = _widest_gap(ends.rivals, best.rivals)
        if gap and not is_made and self._is_about_rivals(other):
            denies = denial(self._turn, self._best, other)
            if held >= other_held and (kept := kept_together(self._turn.view, self._best, other)):
                return f"that swap breaks up {kept}. Besides, {denies}"
            return f"{denies}: a rival ends with {gap[0]} {gap[2]} of the time, not {gap[1]}"
        aim, *lesser_aims = self._aims(other)
        if aim <= held // 100 and held > other_held:
            if self._best == "knock":
                return f"you already hold {_hand(held)}, and that swap leaves {_hand(other_held)}"
            return f"it gives you {_hand(held)}, where the other leaves {_hand(other_held)}"
        if self._best == "knock":
            return f"{_hand(held)} is enough for now, and {denial(self._turn, self._best, other)}"
        cause, denies = plan(self._turn, self._best, aim), denial(self._turn, self._best, other)
        if not cause:  # then no two of its cards go together yet
            cause = self._fresh_start(other) or denies
        elif other != "knock" and cause == plan(self._turn, other, aim):
            also = f"this one leaves you {_hand(held)} too" if held > other_held else denies
            return f"either way {cause.partition(',')[0]}, but {also}"
        elif self._best.startswith("swap"):
            # Say what the card taken is for, if the chief plan does not.
            took = self._best[-2:]
            plans = (plan(self._turn, self._best, kind, took) for kind in (aim, *lesser_aims))
            if (second := next(filter(None, plans), cause)) != cause:
                cause += f"; {second.replace('then', 'also', 1)}"
        if gap := _widest_gap(best.mine, ends.mine, 100 * aim):
            cause += ". You end with {} {} of the time, not {}".format(*gap)
        if held < other_held >= 100 * THREE_CARD_POINT:
            loses = _percent((other_held < ends.needed).mean())
            return f"{_hand(other_held)} would lose {loses} of the time. Instead, {cause}"
        return cause

    def _fresh_start(self, other: str) -> str | None:
        hand, widow = after(self._turn.view, self._best)
        fits = [(a, b) for a in hand for b in widow if a[0] == b[0] or a[1] == b[1]]
        new = [(a, b) for a, b in fits if a not in after(self._turn.view, other)[0]]
        return "you then hold {}, and leave {} to go with it".format(*new[0]) if new else None

    def _aims(self, other: str) -> list[int]:
        """The kinds of hand, by how many of the best move's extra wins each brings."""
        ends = self._ends[self._best], self._ends[other]
        wins, other_wins = (np.bincount(end.mine // 100, end.won, TRICON + 1) for end in ends)
        return [int(kind) for kind in np.argsort(other_wins - wins) if kind]

    def _theme(self, played: str) -> str:
        if self._is_dealing:
            return "dealer's choice"
        if played == "knock":
            return "knocking too soon"
        if self._best == "knock":
            return "knocking too late"
        if self._is_about_rivals(played):
            return "feeding rivals"
        is_draw = self._held[self._best] <= self._held[played]
        return "drawing to a better hand" if is_draw else "missing a better hand"

    def _is_about_rivals(self, other: str) -> bool:
        """Whether half of the loss or more would remain if `other` gave us the same hands."""
        with_their_rivals = (self._ends[self._best].mine >= self._ends[other].needed).mean()
        return bool(self.chances[self._best] - with_their_rivals >= self._loss(other) / 2 > 0)

    def _loss(self, move: str) -> float:
        return self.chances[self._best] - self.chances[move]


def _widest_gap(
    stronger: Strengths, weaker: Strengths, lowest: int = 0
) -> tuple[str, str, str] | None:
    """The highest standard that sets `stronger` well apart, and how often each meets it."""
    shares = [
        (name, (stronger >= least).mean(), (weaker >= least).mean())
        for least, name in _STANDARDS.items()
        if least >= lowest
    ]
    widest = max((more - fewer for _, more, fewer in shares), default=0)
    for name, more, fewer in shares:
        if more - fewer >= max(_NEARLY_ALL * widest, _NOTABLE_CHANCE):
            return name, _percent(more), _percent(fewer)
    return None


def _wordings(move: str) -> tuple[str, str]:
    if move in _PLAIN_MOVES:
        return _PLAIN_MOVES[move]
    _, gave, took = move.split()
    return f"Swap {gave} for {took}", f"swapping {gave} for {took}"


def _hand(hand_strength: int) -> str:
    name, _, ranks = hand_name(hand_strength).partition(", ")
    if not hand_strength:
        return "no combination"
    return f"the {name} {ranks}" if ranks else f"a {name}"


def _percent(chance: float) -> str:
    if 0 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 < chance < 1 else f"{round(chance, 2):.0%}"
