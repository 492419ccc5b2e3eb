"""A program that is a guest at a shared table."""

from time import monotonic

from gamehost.core.errors import GamehostError, IllegalMove, NoHint
from gamehost.core.game import Event
from gamehost.core.outcome import Outcome
from gamehost.hosting.news import FaultNews, Position
from gamehost.hosting.shared_link import SharedLink
from gamehost.hosting.shared_table import SharedTable
from gamehost.hosting.visit import Participant
from gamehost.protocol import messages, requests
from gamehost.protocol.messages import TurnMessage, line
from gamehost.protocol.requests import MoveRequest, ProtocolError
from gamehost.server.conversation import DONE, Conversation

_NOT_FOR_GUESTS = "A guest may send moves, and ask for the rules of this table's game."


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


class GuestSession(Conversation[LinkLines]):
    """Plays one game after another. As in `serve`, a move that comes early keeps for its turn.

    Others move too, so there may be `news` to write when no line has come.
    """

    def __init__(self, table: SharedTable, who: Participant) -> None:
        super().__init__()
        self._table, self._presence, self._who = table, table.presence, who
        self._line = self._early = b""
        self._unanswered = 0  # turns that ran out of time, whose answers may yet come

    def has_news(self) -> bool:
        if not self._game:
            return self._who in self._presence.links
        return self._game.link.has_message() or bool(self._early and self._is_turn_open)

    def news(self) -> bytes:
        if not (self._game and self._is_turn_open):
            return self._prompt()
        early, self._early = self._early, b""
        self._game.collect()
        return self.receive(early) if early or self._game.position.legal else self._prompt()

    def wants_a_line(self) -> bool:
        """Lines are read out of turn only while a person is awaited.

        So among bots, a piped script gets just the answers that `serve` would give it.
        """
        if self._is_turn_open or self._early:
            return self._is_turn_open
        return not self._game.awaits_a_bot() if self._game else bool(self._presence.awaited())

    def receive(self, text: bytes) -> bytes:
        self._line = text
        return super().receive(text)

    def _play(self, request: MoveRequest) -> bytes | None:
        if self._is_turn_open and request.id == self._turn_id:
            self._unanswered = 0
        if self._unanswered:
            self._unanswered -= 1
            return self._refuse_late_move()
        if not self._is_turn_open:
            self._early = self._line
            return None
        try:
            return super()._play(request)
        except IllegalMove:  # if it came a moment too late, it was still that turn's answer
            self._game_on().collect()
            self._is_turn_open = bool(self._game_on().position.legal)
            raise

    def _refuse_late_move(self) -> bytes | None:
        """An open turn is not sent again, since a program that is behind would answer it twice."""
        words = (
            "That move is taken as the answer to a turn that ran out of time. "
            f'Turn {self._turn_id} is still open: a move with "id":{self._turn_id} is for it.'
        )
        return messages.error_line("stale_id", words) if self._is_turn_open else None

    def _handle(self, request: requests.OpRequest) -> None:
        match request:
            case requests.QuitRequest():
                self.exit_status = DONE
            case requests.RulesRequest(game=wanted) if wanted in (None, self._table.name):
                self._output.append(messages.rules_line(self._table.name, self._table.game))
            case requests.HintRequest():
                if not (self._game and self._is_turn_open):
                    raise NoHint("There is no hint unless it is your move.")
                self._output.append(self._game.hint_line())
            case _:
                raise ProtocolError("bad_request", _NOT_FOR_GUESTS)

    def _report(self, error: GamehostError) -> None:
        if isinstance(error, ProtocolError) and error.op in ("new", "games"):
            error = ProtocolError("bad_request", _NOT_FOR_GUESTS)  # mending it would not help
        super()._report(error)

    def _prompt(self) -> bytes:
        if not self._game and (link := self._presence.links.get(self._who)):
            self._follow(LinkLines(link))
        if (game := self._game) and self.exit_status is None:
            game.collect()
            if self._is_turn_open and not game.position.legal:
                self._is_turn_open = False
                self._unanswered += 1
            if self._turn_or_end(game):
                self._presence.finish_with(self._who, game.link)
                self.exit_status = DONE if game.link.is_last_game else None
        return self._written()
