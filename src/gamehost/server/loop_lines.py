"""A game of the client's own, as the lines that it is sent."""

from gamehost.core.game_loop import GameLoop
from gamehost.core.hints import Hints
from gamehost.core.table import open_cursor, stop_events
from gamehost.protocol import messages
from gamehost.protocol.messages import TurnMessage, line


class LoopLines:
    """It reads the loop itself. A link would build a view for every move of every bot."""

    def __init__(self, loop: GameLoop) -> None:
        self.name, self.play = loop.setup.name, loop.play
        self._loop, self._hints = loop, Hints(loop.setup)
        loop.listen(self._hints)
        self._table = table = loop.table
        self._has_forms = loop.contexts[0].traits.has_forms
        seats = [seat for seat, player in enumerate(loop.setup.players) if not player.is_bot]
        self._cursors = {seat: open_cursor(table, seat) for seat in seats}
        stop_events(table, self._cursors)

    def start_lines(self) -> list[bytes]:
        return [messages.start_line(self._loop.contexts[seat]) for seat in self._cursors]

    def turn_line(self, turn_id: int) -> bytes | None:
        """The bots move first."""
        table = self._table
        if table.turn not in self._cursors:
            self._loop.advance()
        seat = table.turn
        if seat is None:
            return None
        # No `Turn` is made, since what it keeps for `imagine` would slow every round trip.
        message = TurnMessage(
            turn_id, seat, self._cursors[seat].take(), table.view(seat), table.legal
        )
        if self._has_forms and (forms := table.forms()):
            message.legal_complete, message.forms = False, forms
        return line(message)

    def hint_line(self) -> bytes:
        seat = self._table.turn or 0
        return messages.hint_line(seat, self._hints.hint(seat))

    def end_lines(self) -> list[bytes]:
        outcome = self._loop.outcome
        assert outcome
        return [
            messages.end_line(seat, cursor.take(), self._table.view(seat), outcome)
            for seat, cursor in self._cursors.items()
        ]
