"""Trying one move in one imagined game: down the tree, on with a playout, and back up."""

from collections.abc import Callable, Sequence
from random import Random

from gamehost.core.turns import Turn
from gamehost.search.lookahead import Lookahead, sides_of
from gamehost.search.playout_bot import PlayoutBot, playout_bot_name
from gamehost.search.playouts import PlayoutPolicy
from gamehost.search.tree import Node

EXPLORATION = 1.0  # in deviations of the seat's gains, so that the scale of scores plays no part
MOST_MOVES = 300  # in one imagined game
CONFIRMING_VISITS = 20
SETUP_COST = 8  # imagining a game and learning from it, in moves; as much again for an estimate
VARIETY = 0.03  # the share of a playout bot's moves that are made at random in its place


class Simulation:
    """All that has been learnt for one decision. `spent` counts the moves that it took."""

    def __init__(self, turn: Turn, budget: int, choices: int) -> None:
        self.seat = turn.seat
        self.sides = sides_of(turn)
        self.spent = 0
        self._results: set[float | None] = set()  # the first few. None: a game was cut short
        name = playout_bot_name(turn._context.game)
        self._bot = PlayoutBot(turn, name) if name else None
        self._turn = turn
        has_estimate = turn._context.traits.has_estimate
        self._setup_cost = SETUP_COST * (1 + has_estimate)
        self._has_secrets = not turn._context.traits.is_perfect
        self._trusting = not self._has_secrets  # until the same moves end in two ways
        # A small budget looks less far, so that it still tries every move.
        self._most_moves = min(MOST_MOVES, max(1, budget // choices - SETUP_COST))
        is_hidden = bool(name or has_estimate) and _hides_views(turn)
        # Where the seats have no secrets, random moves would only spoil what an estimate says.
        self._plays_on = bool(name) or not has_estimate or is_hidden
        # Where they have, the guesses give a playout bot variety enough, and it does all the rest.
        self._is_flat = bool(name) and is_hidden
        self._policies = [PlayoutPolicy() for _ in turn.players]

    def new_seed(self) -> int:
        return int(self._turn.random.random() * 2**53)

    def favourite(self) -> str | None:
        """The playout bot's choice."""
        return self._bot.seated_at(self._turn.imagine())(self.seat) if self._bot else None

    def gain_of_a_win(self) -> float | None:
        """None unless every imagined game was played out, and just won, drawn or lost."""
        sizes = {gain and abs(gain) for gain in self._results if gain != 0}
        return sizes.pop() if len(sizes) == 1 and len(self.sides) == 2 else None

    def run(self, node: Node, move: str, seed: int) -> float:
        """The gain from `move`, whose node is `node`, in the game imagined from `seed`."""
        ahead, chance = Lookahead(self._turn, str(seed), self._most_moves), Random(seed)
        table, policies = ahead.table, self._policies
        bot_move = self._bot.seated_at(table) if self._bot else None
        seat = self._enter(ahead, node, move)
        path: list[tuple[Node, int, Sequence[str]]] = []  # each node, with the choice after it
        while seat is not None and node.visits and not (node.is_sealed or node.is_leaf):
            path.append((node, seat, table.legal))
            move, node = self._step(ahead, node, seat, chance, bot_move)
            seat = self._enter(ahead, node, move)
        ended_in_tree = seat is None
        while seat is not None and self._plays_on:
            if not bot_move or (not self._is_flat and chance.random() < VARIETY):
                move = policies[seat].choose(table.legal, ahead.labels, chance)
            elif len(table.legal) > 1:
                move = bot_move(seat)
                self.spent += 1  # its view and its thought cost about as much as the move
            else:
                move = table.legal[0]
            seat = ahead.play(seat, move)

        gains = ahead.gains(self.sides)
        self.spent += ahead.length + self._setup_cost
        if len(self._results) < 4:
            self._results.add(None if table.legal else gains[self.seat])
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
        return gains[self.seat]

    def is_settled(self, node: Node) -> bool:
        """Whether more tries would tell nothing new about one of the seat's own moves."""
        return self._trusting and bool(node.forced) and node.visits >= CONFIRMING_VISITS

    def is_unbeatable(self, node: Node) -> bool:
        return self.is_settled(node) and node.value() >= self._policies[node.seat].enough()

    def _enter(self, ahead: Lookahead, node: Node, move: str) -> int | None:
        """Make a move of the tree. The first time, find out if the next seat can see it."""
        table, may_be_sealed = ahead.table, self._has_secrets and not node.visits
        views = [table.view(seat) for seat in range(table.seats)] if may_be_sealed else None
        if (seat := ahead.play(node.seat, move)) is None:
            return None
        if views:
            node.is_sealed = seat != node.seat and table.view(seat) == views[seat]
        if (self._bot or not self._plays_on) and not node.is_leaf:
            sight = seat, table.view(seat)
            node.is_leaf, node.sight = self._is_flat or node.sight not in (None, sight), sight
        return seat

    def _step(
        self,
        ahead: Lookahead,
        node: Node,
        seat: int,
        chance: Random,
        bot_move: Callable[[int], str] | None,
    ) -> tuple[str, Node]:
        legal: Sequence[str] = ahead.table.legal
        children, policy = node.children[seat], self._policies[seat]
        untried = [move for move in legal if move not in children]
        if node.forced and len(untried) < len(legal):
            legal, untried = [move for move in legal if move in children], []
        if untried:
            if not bot_move or len(untried) < len(legal) or (move := bot_move(seat)) not in legal:
                move = policy.choose(untried, ahead.labels, chance)
            children[move] = Node(seat)
        else:
            move = node.choose(seat, legal, EXPLORATION * (policy.deviation or 1), self._trusting)
        return move, children[move]


def _hides_views(turn: Turn) -> bool:
    """Whether another seat's view differs between two imagined games."""
    one, other = turn.imagine(), turn.imagine()
    return any(one.view(seat) != other.view(seat) for seat in range(one.seats))
