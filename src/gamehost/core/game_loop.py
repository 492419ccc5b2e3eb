"""The one loop that seats any mix of players at a table, and tells its listeners what happens."""

from collections.abc import Callable, Sequence
from sys import intern, maxsize
from typing import Self

from gamehost.core.errors import IllegalMove
from gamehost.core.limits import MAX_BOT_GAME_MOVES
from gamehost.core.outcome import FaultKind, Outcome, Reason, judge
from gamehost.core.players import Fault, Player
from gamehost.core.setup import Setup
from gamehost.core.table import Table, table_talk, teams_of
from gamehost.core.turns import Reply, SeatContext, Turn, next_turn


class Listener:
    """Follows a game, live or replayed. It reads events through a cursor of its own."""

    def moved(self, seat: int, move: str, say: str | None) -> None:
        """A move was accepted. It is in canonical form."""

    def faulted(self, seat: int, fault: Fault) -> None:
        """Play is about to go on without that seat's player."""

    def finished(self, outcome: Outcome) -> None:
        """The game is over."""


class OnFault(Listener):
    """Calls a function with the seat and its fault."""

    def __init__(self, report: Callable[[int, Fault], None]) -> None:
        self._report = report

    def faulted(self, seat: int, fault: Fault) -> None:
        self._report(seat, fault)


class GameLoop:
    """A game, its players and its listeners. `outcome` is set when the game is over.

    At a seat with no player, `advance` stops: the caller shows `turn()` to a person or client, and
    passes the answer to `play`. Until `seat` is called that is every seat, as a replay needs.
    """

    def __init__(self, setup: Setup, *listeners: Listener, table: Table | None = None) -> None:
        """`table` is the setup's own, before its first move."""
        self.setup = setup
        self.table = table or setup.table()
        seats = self.table.seats
        self.moves: list[str] = []  # those accepted, in canonical form
        self.faults: list[FaultKind | None] = [None] * seats
        self.contexts = [SeatContext.of(setup, seat) for seat in range(seats)]
        self.outcome: Outcome | None = None
        self._players: Sequence[Player | None] = [None] * seats
        self._listeners: list[Listener] = []
        self._on_move: list[Callable[[int, str, str | None], None]] = []
        for listener in listeners:
            self.listen(listener)
        self._move_limit = maxsize
        if self.table.turn is None:
            self.finish()

    @property
    def move_count(self) -> int:
        return len(self.moves)

    def listen(self, listener: Listener) -> None:
        """It is told what happens from now on, and the result even if that has been given."""
        self._listeners.append(listener)
        if type(listener).moved is not Listener.moved:  # an empty call would slow every move
            self._on_move.append(listener.moved)
        if self.outcome:
            listener.finished(self.outcome)

    def seat(self, players: Sequence[Player | None]) -> Self:
        """In a game that has begun, a player's first turn brings all its events so far."""
        self._players = players
        self._limit_if_unattended()
        for player, context, fault in zip(players, self.contexts, self.faults, strict=True):
            if player and not fault:
                player.start(context)
        if self.outcome:
            self._dismiss(self.outcome)
        return self

    def limit_moves(self, most: int) -> None:
        """End the game as it stands once it has that many moves."""
        self._move_limit = min(self._move_limit, most)

    def advance(self, once: bool = False) -> None:
        """Let bots and faulted seats move until a person or client is to move, or the game ends."""
        table, faults, players, contexts = self.table, self.faults, self._players, self.contexts
        moves, on_move = self.moves, self._on_move
        while (seat := table.turn) is not None and self.outcome is None:
            if faults[seat]:
                table.events(seat)  # nobody will read them, and they must not pile up
                self.play(table.legal[0])
            elif (player := players[seat]) is None:
                return
            else:
                try:
                    reply = player.choose(next_turn(table, contexts[seat]))
                    try:
                        if type(reply) is not str and isinstance(reply, Reply):  # that is slow
                            self.play(reply.move, reply.say)
                        elif on_move:
                            self.play(reply)
                        else:  # `play`, where there is nothing to say and nobody to tell
                            moves.append(table.play(reply))
                            if table.turn is None or len(moves) >= self._move_limit:
                                self.finish()
                    except IllegalMove as error:
                        player.refused(error)
                        continue
                except Fault as fault:
                    self.fault(seat, fault)
                    continue
            if once:
                return

    def step(self) -> bool:
        """Make one move of those that `advance` would make. False if there is none."""
        before = len(self.moves)
        self.advance(once=True)
        return len(self.moves) > before

    def turn(self) -> Turn:
        """The turn of the seat to move, with the events that it has not been given yet."""
        assert self.table.turn is not None
        return next_turn(self.table, self.contexts[self.table.turn])

    def play(self, move: str, say: str | None = None) -> str:
        """Make a move for the seat to move and return its canonical form, or raise IllegalMove."""
        table, moves = self.table, self.moves
        seat = table.turn or 0
        say = table_talk(say) if say else None
        move = table.play(move, say)
        moves.append(intern(move))  # a game that people play may have no limit
        for moved in self._on_move:
            moved(seat, move, say)
        if table.turn is None or len(moves) >= self._move_limit:
            self.finish()
        return move

    def fault(self, seat: int, fault: Fault) -> None:
        """From now on `advance` plays that seat's first legal move."""
        self.faults[seat] = fault.kind
        self._limit_if_unattended()
        for listener in self._listeners:
            listener.faulted(seat, fault)

    def finish(self) -> Outcome:
        """End the game as it stands."""
        table = self.table
        reason: Reason = "finished" if table.turn is None else "move_limit"
        outcome = judge(table.scores(), self.faults, reason, teams_of(table), self.setup.low_wins)
        self.outcome = outcome
        for listener in self._listeners:
            listener.finished(outcome)
        self._dismiss(outcome)
        return outcome

    def _limit_if_unattended(self) -> None:
        if all(map(any, zip(self._players, self.faults, strict=True))):
            self.limit_moves(MAX_BOT_GAME_MOVES)

    def _dismiss(self, outcome: Outcome) -> None:
        for seat, player in enumerate(self._players):
            # Its last events are copied, which is wasted on a player that ignores the end.
            if player and not self.faults[seat] and type(player).end is not Player.end:
                player.end(self.table.events(seat), self.table.view(seat), outcome)


def fault_warnings(setup: Setup, warn: Callable[[str], None]) -> Listener:
    return OnFault(
        lambda seat, fault: warn(
            f"{setup.players[seat].name}, in seat {seat}, has a fault ({fault.kind}). {fault}"
        )
    )
