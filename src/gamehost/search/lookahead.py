"""One imagined game: how far it is played on, and what it is then worth to each seat."""

from collections.abc import Sequence

from gamehost.core.errors import PluginError
from gamehost.core.table import estimate_of, open_cursor, stop_events
from gamehost.core.text import quoted
from gamehost.core.turns import Turn, imagine_table
from gamehost.search.tree import Gains

Sides = Sequence[Sequence[int]]

LEAST_MOVES = 60  # of a game that names no round event
ESTIMATED_MOVES = 12  # the same, if it has an estimate, which says more than further play would


class Lookahead:
    """Plays to the end of the game or, once there is something to judge by, of the round."""

    def __init__(self, turn: Turn, seed: str, most_moves: int) -> None:
        self.table = imagine_table(turn, seed)
        if self.table.legal != turn.legal and not turn.forms:
            _check_moves(turn, self.table.legal)
        # A move made again, such as a second disc in a column, is another move to learn about.
        # So each time that it is made, its label gets one more prime.
        self.labels: dict[str, str] = {}
        self.made: list[list[str]] = [[] for _ in turn.players]  # the labels of each seat's moves
        self.length = 0
        self._most_moves = most_moves
        self._start = self.table.scores()
        traits = turn._context.traits
        self._round_event, self._has_estimate = traits.round_event, traits.has_estimate
        self._sign = -1 if traits.low_wins else 1
        if self._round_event:
            self._news = open_cursor(self.table, turn.seat)
        stop_events(self.table, range(self.table.seats))

    def play(self, seat: int, move: str) -> int | None:
        """Make the move. Returns the next seat to move, or None if this is far enough."""
        table = self.table
        table.play(move)
        label = self.labels.get(move, move)
        self.made[seat].append(label)
        self.labels[move] = label + "'"
        self.length += 1
        if self._round_event:
            may_stop = self._round_event in [event.get("type") for event in self._news.take()]
        else:
            may_stop = self.length >= (ESTIMATED_MOVES if self._has_estimate else LEAST_MOVES)
        if may_stop and (self._has_estimate or table.scores() != self._start):
            return None
        return None if self.length == self._most_moves else table.turn

    def gains(self, sides: Sides) -> Gains:
        """For each seat, what its side has scored, less the mean of what the other sides have."""
        table = self.table
        ends = estimate_of(table) if self._has_estimate and table.legal else table.scores()
        scored = [self._sign * (end - then) for end, then in zip(ends, self._start, strict=True)]
        means = [sum([scored[seat] for seat in side]) / len(side) for side in sides]
        gains, total, rivals = [0.0] * len(scored), sum(means), len(sides) - 1
        for side, own in zip(sides, means, strict=True):
            for seat in side:
                gains[seat] = own - (total - own) / rivals if rivals else own
        return gains


def _check_moves(turn: Turn, imagined: Sequence[str]) -> None:
    for move in turn.legal:
        if move not in imagined:
            raise PluginError(f"The game's imagine() made a game without the move {quoted(move)}.")


def sides_of(turn: Turn) -> Sides:
    """The seats that win or lose together."""
    seats = range(len(turn.players))
    if turn._context.game.cooperative:
        return [seats]
    return turn.teams or [[seat] for seat in seats]
