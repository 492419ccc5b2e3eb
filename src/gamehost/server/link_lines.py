"""A game at a shared table, as the lines that a guest is sent."""

from time import monotonic

from gamehost.core.game import Event
from gamehost.core.outcome import Outcome
from gamehost.hosting.news import FaultNews, Position
from gamehost.hosting.shared_link import SharedLink
from gamehost.protocol import messages
from gamehost.protocol.messages import TurnMessage, line


class LinkLines:
    """It knows only what the link says."""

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
