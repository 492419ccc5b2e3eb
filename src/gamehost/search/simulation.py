"""Trying one move in one imagined game: down the tree, on with a playout, and back up."""

from collections.abc import Sequence
from random import Random

from gamehost.core.turns import Turn
from gamehost.search.lookahead import Lookahead, sides_of
from gamehost.search.playouts import PlayoutPolicy
from gamehost.search.tree import Node

EXPLORATION = 1.0  # in deviations of the seat's gains, so that the scale of scores plays no part
MOST_MOVES = 300  # in one imagined game
CONFIRMING_VISITS = 20
SETUP_COST = 8  # imagining a game and learning from it, in moves


class Simulation:
    """All that has been learnt for one decision. `spent` counts the moves that it took."""

    def __init__(self, turn: Turn, budget: int) -> None:
        self.sides = sides_of(turn)
        self.spent = 0
        self._turn = turn
        self._has_secrets = not turn._context.traits.is_perfect
        self._trusting = not self._has_secrets  # until the same moves end in two ways
        # A small budget looks less far, so that it still tries every move.
        self._most_moves = min(MOST_MOVES, max(1, budget // len(turn.legal) - SETUP_COST))
        self._policies = [PlayoutPolicy() for _ in turn.players]

    def run(self, node: Node, move: str, seed: int) -> float:
        """The gain from `move`, whose node is `node`, in the game imagined from `seed`."""
        ahead, chance = Lookahead(self._turn, str(seed), self._most_moves), Random(seed)
        table, policies = ahead.table, self._policies
        seat = self._enter(ahead, node, move)
        path: list[tuple[Node, int, Sequence[str]]] = []  # each node, with the choice after it
        while seat is not None and node.visits and not node.is_sealed:
            path.append((node, seat, table.legal))
            move, node = self._step(ahead, node, seat, chance)
            seat = self._enter(ahead, node, move)
        ended_in_tree = seat is None
        while seat is not None:
            seat = ahead.play(seat, policies[seat].choose(table.legal, ahead.labels, chance))

        gains = ahead.gains(self.sides)
        self.spent += ahead.length + SETUP_COST
        # The others must not learn to counter the move, either, if they cannot see it.
        for learner in [node.seat] if node.is_sealed and not path else range(table.seats):
            policies[learner].learn(ahead.made[learner], gains[learner])
        node.update(gains, gains if ended_in_tree else None)
        if ended_in_tree and node.varies:
            self._trusting = False
        for parent, seat, legal in reversed(path):
            forced = None
            if node.forced or parent.forced:
                forced = parent.forced_by(seat, legal, policies[seat].enough())
            parent.update(gains, forced)
            node = parent
        return gains[self._turn.seat]

    def is_settled(self, node: Node) -> bool:
        """Whether more tries would tell nothing new about one of the seat's own moves."""
        return self._trusting and bool(node.forced) and node.visits >= CONFIRMING_VISITS

    def is_unbeatable(self, node: Node) -> bool:
        return self.is_settled(node) and node.value() >= self._policies[node.seat].enough()

    def _enter(self, ahead: Lookahead, node: Node, move: str) -> int | None:
        """Make a move of the tree. The first time, find out if the next seat can see it."""
        if node.visits or not self._has_secrets:
            return ahead.play(node.seat, move)
        table = ahead.table
        views = [table.view(seat) for seat in range(table.seats)]
        seat = ahead.play(node.seat, move)
        node.is_sealed = seat is not None and seat != node.seat and table.view(seat) == views[seat]
        return seat

    def _step(self, ahead: Lookahead, node: Node, seat: int, chance: Random) -> tuple[str, Node]:
        legal: Sequence[str] = ahead.table.legal
        children, policy = node.children[seat], self._policies[seat]
        untried = [move for move in legal if move not in children]
        if node.forced and len(untried) < len(legal):
            legal, untried = [move for move in legal if move in children], []
        if untried:
            move = policy.choose(untried, ahead.labels, chance)
            children[move] = Node(seat)
        else:
            move = node.choose(seat, legal, EXPLORATION * (policy.deviation or 1), self._trusting)
        return move, children[move]
