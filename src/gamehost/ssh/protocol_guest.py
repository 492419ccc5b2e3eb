"""A connection that has no terminal, as a client of the JSON-lines protocol for one seat."""

from collections import deque
from collections.abc import Callable
from time import monotonic

from gamehost.core.errors import GamehostError, NoHint
from gamehost.core.game import Event, Game
from gamehost.core.options import option_values
from gamehost.core.outcome import Outcome
from gamehost.hosting.leaving import Leave
from gamehost.hosting.news import FaultNews, Position
from gamehost.protocol import messages, requests
from gamehost.protocol.lines import LineSplitter
from gamehost.protocol.requests import MoveRequest, ProtocolError, Request, parse_request
from gamehost.ssh.connection import Connection
from gamehost.ssh.place import Visit
from gamehost.ssh.room import Room
from gamehost.ssh.table_link import TableLink


class _FollowedGame:
    """What a link has said of its game, as the lines that a client is sent."""

    def __init__(self, link: TableLink) -> None:
        self.link = link
        self.info = link.infos[0]
        self.outcome: Outcome | None = None
        self.moves_seen = -1  # the opening position is no move
        self._events: list[Event] = []
        self.collect()

    def collect(self) -> None:
        while self.link.peek() is not None:
            message = self.link.take()
            if isinstance(message, Outcome):
                self.outcome = message
            elif isinstance(message, dict):
                self.moves_seen += 1
                for news in message[self.info.seat]:
                    if isinstance(news, Position):
                        self.position = news
                    elif not isinstance(news, FaultNews):
                        self._events.append(news)

    def awaits_a_person(self) -> bool:
        turn = self.position.turn
        return turn is not None and not self.info.players[turn].is_bot

    def start_line(self) -> bytes:
        info = self.info
        names = [player.name for player in info.players]
        options, version = option_values(info.options), info.game.rules_version
        return messages.line(
            messages.StartMessage(
                info.name, version, info.seat, names, options, self.link.bot_seed, info.teams
            )
        )

    def turn_line(self, turn_id: int) -> bytes:
        view, _, _, legal, forms = self.position
        message = messages.TurnMessage(turn_id, self.info.seat, self._take_events(), view, legal)
        if forms:
            message.legal_complete, message.forms = False, forms
        if (deadline := self.link.deadline) is not None:
            message.time_ms = messages.in_milliseconds(max(deadline - monotonic(), 0))
        return messages.line(message)

    def end_line(self, outcome: Outcome) -> bytes:
        return messages.end_line(self.info.seat, self._take_events(), self.position.view, outcome)

    def _take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events


class ProtocolGuest:
    """Plays one game after another. As in `serve`, a move that comes early keeps for its turn."""

    def __init__(
        self, connection: Connection, room: Room, visit: Visit, name: str, game: type[Game]
    ) -> None:
        self._connection = connection
        self._room = room
        self._visit = visit
        self._name = name
        self._rules = game
        self._splitter = LineSplitter()
        self._lines: deque[bytes] = deque()
        self._is_input_over = False
        self._early_move: MoveRequest | None = None
        self._is_late = False
        self._turn_id = 0

    def run(self) -> None:
        """Return after the last game. Raises `Leave` if the guest goes first."""
        room, place = self._room, self._visit.place
        self._connection.listen(self._receive)
        self._connection.write(messages.HELLO_LINE)
        while True:
            while (link := place.link) is None:
                self._wait(lambda: place.link is not None, lambda: bool(room.awaited()))
            self._play(link)
            room.finish_with(place, link)
            if link.is_last_game:
                return

    def _play(self, link: TableLink) -> None:
        link.on_message, link.has_past = self._visit.wake, True
        game = _FollowedGame(link)
        self._connection.write(game.start_line())
        while game.outcome is None:
            if game.position.legal:
                self._take_turn(game)
            else:
                self._wait(lambda: link.peek() is not None, game.awaits_a_person)
            game.collect()
        self._connection.write(game.end_line(game.outcome))

    def _take_turn(self, game: _FollowedGame) -> None:
        """Return once a move has been made, if only by the clock."""
        self._turn_id += 1
        if self._is_late:
            self._drop_late_input()
        moves_seen, answer = game.moves_seen, b""
        while game.moves_seen == moves_seen:
            self._connection.write(answer + game.turn_line(self._turn_id))
            try:
                request = self._next_in_turn(game)
                if isinstance(request, MoveRequest):
                    requests.check_turn_id(request, self._turn_id)
                    return game.link.play_exactly(request.move, request.say, moves_seen)
                if isinstance(request, requests.HintRequest):
                    answer = messages.hint_line(game.info.seat, game.link.hint(moves_seen))
                else:
                    answer = self._answer(request) if request else b""
            except GamehostError as error:
                answer = messages.error_line(error.code, str(error))
            game.collect()
        self._is_late = True
        return self._connection.write(answer)

    def _drop_late_input(self) -> None:
        """An answer that missed its time must not count as the first move of the next game."""
        self._is_late, self._early_move = False, None
        if self._connection.has_input():
            self._split_input()
        self._lines.clear()

    def _next_in_turn(self, game: _FollowedGame) -> Request | None:
        """None if the game goes on first."""
        moves_seen = game.moves_seen
        found: Request | None = self._early_move
        self._early_move = None
        while found is None and game.moves_seen == moves_seen:
            self._visit.wait(lambda: self._has_input() or game.link.peek() is not None)
            game.collect()
            if game.moves_seen == moves_seen and self._has_input():
                found = self._next_request()
        return found

    def _wait(self, is_over: Callable[[], bool], may_be_long: Callable[[], bool]) -> None:
        """Lines are read out of turn only while a person is awaited.

        So among bots, a piped script gets just the answers that `serve` would give it.
        """

        def can_read() -> bool:
            return self._early_move is None and self._has_input() and may_be_long()

        self._visit.wait(lambda: is_over() or can_read())
        if is_over():
            return
        try:
            request = self._next_request()
            if isinstance(request, MoveRequest):
                self._early_move = request
            elif request:
                self._connection.write(self._answer(request))
        except GamehostError as error:
            self._connection.write(messages.error_line(error.code, str(error)))

    def _answer(self, request: requests.OpRequest) -> bytes:
        match request:
            case requests.QuitRequest():
                raise Leave
            case requests.RulesRequest(game=wanted) if wanted in (None, self._name):
                return messages.rules_line(self._name, self._rules)
            case requests.HintRequest():
                raise NoHint("There is no hint unless it is your move.")
        raise ProtocolError(
            "bad_request", "A guest may send moves, and ask for the rules of this table's game."
        )

    def _receive(self, data: bytes) -> None:
        self._connection.keep(data)
        self._visit.wake()

    def _has_input(self) -> bool:
        return bool(self._lines) or self._is_input_over or self._connection.has_input()

    def _next_request(self) -> Request | None:
        """None if there is no whole line yet, or it is blank."""
        self._connection.pace()
        if not self._lines:
            if self._is_input_over:
                raise Leave
            self._split_input()
        return parse_request(self._lines.popleft()) if self._lines else None

    def _split_input(self) -> None:
        data = self._connection.read()
        self._is_input_over = not data
        self._lines.extend(filter(None, self._splitter.feed(data)))
