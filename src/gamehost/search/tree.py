"""The tree of moves tried, shared by all the imagined games of one decision."""

from collections import defaultdict
from collections.abc import Sequence
from math import log, sqrt

Gains = list[float]  # what a line of play was worth to each seat


class Node:
    """A move by one seat, after the moves above it, in whichever imagined games allow it."""

    __slots__ = (
        "children",
        "forced",
        "is_leaf",
        "is_sealed",
        "offers",
        "seat",
        "sight",
        "total",
        "varies",
        "visits",
    )

    def __init__(self, seat: int) -> None:
        self.seat = seat
        # By seat too, since who moves next may depend on what is hidden.
        self.children: defaultdict[int, dict[str, Node]] = defaultdict(dict)
        self.is_sealed = False  # the next seat cannot see it, so the tree must not answer it
        # A tree cannot tell positions apart. A playout bot or an estimate can, so then it ends
        # where the next seat's `sight` has differed from one imagined game to another.
        self.is_leaf = False
        self.sight: object = None
        self.offers = 1  # how often it could have been chosen
        self.visits = 0
        self.total = 0.0
        # The result of best play from here, once the tree reaches the end. It is trusted only
        # until a visit shows another, which means that luck or a secret has a say.
        self.forced: Gains | None = None
        self.varies = False

    def value(self) -> float:
        """What the move is worth to its maker."""
        return self.forced[self.seat] if self.forced else self.total / self.visits

    def update(self, gains: Gains, forced: Gains | None) -> None:
        self.visits += 1
        self.total += gains[self.seat]
        if self.forced and forced != self.forced:
            self.varies = True
        self.forced = None if self.varies else forced

    def choose(self, seat: int, legal: Sequence[str], exploration: float, trusting: bool) -> str:
        """The reply with the highest upper confidence bound. All must have been tried.

        If `trusting`, a forced result is taken as it is, with no room for doubt.
        """
        children = self.children[seat]
        if self.forced:  # put that to the test
            exploration = 0
        best, best_bound = legal[0], float("-inf")
        for move in legal:
            child = children[move]
            child.offers += 1
            bound = child.value()
            if not (trusting and child.forced):
                bound += exploration * sqrt(log(child.offers) / child.visits)
            if bound > best_bound:
                best, best_bound = move, bound
        return best

    def forced_by(self, seat: int, legal: Sequence[str], enough: float) -> Gains | None:
        """The best result that `seat` can force, if that is `enough` or it has no other choice."""
        children = self.children[seat]
        results = [child.forced for move in legal if (child := children.get(move)) and child.forced]
        best = max(results, key=lambda gains: gains[seat], default=None)
        return best if best and (best[seat] >= enough or len(results) == len(legal)) else None
