"""The one loop that seats any mix of players at a table and keeps the record."""

from collections.abc import Callable, Sequence

from gamehost.core.errors import IllegalMove
from gamehost.core.hints import SeatHints
from gamehost.core.limits import MAX_BOT_GAME_MOVES
from gamehost.core.outcome import FaultKind, Outcome, judge
from gamehost.core.players import Fault, Player
from gamehost.core.setup import Setup
from gamehost.core.turns import Hint, Reply, SeatContext, Turn, next_turn
from gamehost.records.playback import Playback
from gamehost.records.recorder import Recorder

# Told the seat and its fault, before play goes on without that player.
FaultListener = Callable[[int, Fault], None]


class GameLoop:
    """A game with its players.

    A seat whose player is None belongs to a person or a client: `advance` stops there, and the
    caller shows `turn()` and passes the answer to `play`. `outcome` is set when the game is over.
    """

    def __init__(
        self,
        setup: Setup,
        players: Sequence[Player | None],
        on_fault: FaultListener,
        recorder: Recorder | None = None,
        resumed: Playback | None = None,
        onlooker: bool = False,
    ) -> None:
        """A `resumed` game's events wait in the table, so every seat is told the game so far."""
        self.setup = setup
        self.table = resumed.table if resumed else setup.table(onlooker)
        so_far = resumed.moves if resumed else []
        self.move_count = len(so_far)
        bots_alone = all(players)
        # Kept for hints, so only where someone can ask: a line a move is smaller than a list.
        self._history = None if bots_alone else bytearray().join(map(_as_line, so_far))
        self.faults: list[FaultKind | None] = resumed.faults if resumed else [None] * len(players)
        self.contexts = [SeatContext(setup, seat) for seat in range(len(players))]
        self.outcome: Outcome | None = None
        self._players = players
        self._on_fault = on_fault
        self._recorder = recorder
        self._move_limit = MAX_BOT_GAME_MOVES if bots_alone else float("inf")
        self._advice: dict[int, SeatHints] = {}
        for player, context, fault in zip(players, self.contexts, self.faults, strict=True):
            if player and not fault:
                player.start(context)
        if self.table.turn is None:
            self._finish()

    def advance(self) -> None:
        """Let the bots move until a person or client is to move, or the game is over."""
        while self.step():
            pass

    def step(self) -> bool:
        """Let one bot move. False if it is no bot's turn."""
        table = self.table
        seat = table.turn
        if seat is None or self.outcome or (player := self._players[seat]) is None:
            return False
        turn = next_turn(table, self.contexts[seat])
        while not self.faults[seat]:
            try:
                reply = player.choose(turn)
                try:
                    if type(reply) is not str and isinstance(reply, Reply):  # the latter is slow
                        self.play(reply.move, reply.say and str(reply.say))
                    else:
                        self.play(reply)
                    return True
                except IllegalMove as error:
                    player.refused(error)
                turn = next_turn(table, self.contexts[seat])
            except Fault as fault:
                self._note_fault(seat, fault)
        self.play(table.legal[0])
        return True

    def turn(self) -> Turn:
        """The turn of the seat to move, with the events that it has not been given yet."""
        assert self.table.turn is not None
        return next_turn(self.table, self.contexts[self.table.turn])

    def play(self, move: str, say: str | None = None) -> None:
        """Make and record a move for the seat to move, or raise `IllegalMove`."""
        table = self.table
        seat = table.turn
        move = table.play(move, say)
        self.move_count += 1
        if self._history is not None:
            self._history += _as_line(move)
        if self._recorder and seat is not None:
            self._recorder.move(seat, move, say)
        if table.turn is None or self.move_count >= self._move_limit:
            self._finish()

    def hint(self) -> Hint:
        """Advice for the seat to move, or `NoHint`. Asking changes nothing."""
        seat = self.table.turn
        assert seat is not None and self._history is not None
        if seat not in self._advice:
            self._advice[seat] = SeatHints(self.setup, seat)
        return self._advice[seat].after(self._history.decode().split("\n")[:-1])

    def _note_fault(self, seat: int, fault: Fault) -> None:
        self.faults[seat] = fault.kind
        if self._recorder:
            self._recorder.fault(seat, fault)
        self._on_fault(seat, fault)

    def _finish(self) -> None:
        table = self.table
        finished = table.turn is None
        self.outcome = judge(table.scores(), self.faults, "finished" if finished else "move_limit")
        if self._recorder:
            self._recorder.result(self.outcome)
        for seat, player in enumerate(self._players):
            if player and not self.faults[seat]:
                player.end(table.events(seat), table.view(seat), self.outcome)


def _as_line(move: str) -> bytes:
    return f"{move}\n".encode(errors="replace")
