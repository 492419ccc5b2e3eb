"""One game, as the lines that a client is sent."""

from time import monotonic

from gamehost.core.game import Event
from gamehost.core.game_loop import GameLoop
from gamehost.core.hints import Hints
from gamehost.core.outcome import Outcome
from gamehost.core.table import open_cursor, stop_events
from gamehost.hosting.link import people_in
from gamehost.hosting.news import FaultNews, Position
from gamehost.hosting.shared_link import SharedLink
from gamehost.protocol import messages
from gamehost.protocol.messages import TurnMessage, line


class LinkLines:
    """From what a link says of a game at a shared table."""

    def __init__(self, link: SharedLink) -> None:
        self.link = link
        self._info = link.infos[0]
        self._outcome: Outcome | None = None
        self._moves_seen = -1  # the opening position is no move
        self._events: list[Event] = []
        self.collect()

    def collect(self) -> None:
        while self.link.has_message():
            message = self.link.take()
            if isinstance(message, Outcome):
                self._outcome = message
            elif isinstance(message, dict):
                self._moves_seen += 1
                for news in message[self._info.seat]:
                    if isinstance(news, Position):
                        self.position = news
                    elif not isinstance(news, FaultNews):
                        self._events.append(news)

    def awaits_a_bot(self) -> bool:
        return self.position.turn is None or self._info.players[self.position.turn].is_bot

    def play(self, move: str, say: str | None) -> None:
        self.link.play_exactly(move, say, self._moves_seen)
        self.collect()

    def start_lines(self) -> list[bytes]:
        return [messages.start_line(self.link.context, [p.name for p in self._info.players])]

    def turn_line(self, turn_id: int) -> bytes | None:
        """None unless the client is to move."""
        view, _, _, legal, forms = self.position
        if not legal:
            return None
        events, self._events = self._events, []
        message = TurnMessage(
            turn_id, self._info.seat, events, view, legal, not forms, forms or None
        )
        if (deadline := self.link.deadline) is not None:
            message.time_ms = messages.in_milliseconds(max(deadline - monotonic(), 0))
        return line(message)

    def hint_line(self) -> bytes:
        return messages.hint_line(self._info.seat, self.link.hint(self._moves_seen))

    def end_lines(self) -> list[bytes]:
        """There are none until the game is over."""
        if not self._outcome:
            return []
        return [messages.end_line(self._info.seat, self._events, self.position.view, self._outcome)]


class LoopLines:
    """The same, straight from the loop. A link would build a view for every move of every bot."""

    def __init__(self, loop: GameLoop) -> None:
        self.name, self.play = loop.setup.name, loop.play
        self._loop, self._hints = loop, Hints(loop.setup)
        loop.listen(self._hints)
        self._table = table = loop.table
        self._has_forms = loop.contexts[0].traits.has_forms
        self._cursors = {seat: open_cursor(table, seat) for seat in people_in(loop.setup)}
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
