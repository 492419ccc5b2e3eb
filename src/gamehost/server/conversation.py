"""The protocol for one client, with no I/O: a line goes in, and lines come out."""

from abc import ABC, abstractmethod
from typing import Generic, Protocol, TypeVar

from gamehost.core.errors import GamehostError
from gamehost.protocol import messages, requests
from gamehost.protocol.requests import MoveRequest, ProtocolError, parse_request

DONE, FAILED, STRICT_FAILURE = 0, 1, 3


class GameLines(Protocol):
    """One game, as the lines that a client is sent."""

    def play(self, move: str, say: str | None) -> object: ...
    def start_lines(self) -> list[bytes]: ...
    def turn_line(self, turn_id: int) -> bytes | None: ...
    def end_lines(self) -> list[bytes]: ...


G = TypeVar("G", bound=GameLines)


class Conversation(ABC, Generic[G]):
    """A subclass says where the games come from. `exit_status` is set once it is over."""

    def __init__(self) -> None:
        self.exit_status: int | None = None
        self._game: G | None = None
        self._lines_read = 0
        self._turn_id = 0
        self._is_turn_open = False  # whether the client has been prompted, and has not moved
        self._output: list[bytes] = []

    def receive(self, text: bytes) -> bytes:
        self._lines_read += 1
        try:
            request = parse_request(text)
            if isinstance(request, MoveRequest):
                if turn := self._play(request):  # nearly every line ends here
                    return turn
            elif request is None:
                return b""
            else:
                self._handle(request)
        except GamehostError as error:
            self._report(error)
        return self._prompt()

    @abstractmethod
    def _handle(self, request: requests.OpRequest) -> None: ...

    @abstractmethod
    def _prompt(self) -> bytes:
        """Go on until the client must speak or wait, and return all that is to be written."""

    def _play(self, request: MoveRequest) -> bytes | None:
        """The next turn, if it follows at once."""
        game = self._game or self._game_on()
        if request.id is not None:
            requests.check_turn_id(request, self._turn_id)
        game.play(request.move, request.say)
        if turn := game.turn_line(self._turn_id + 1):
            self._turn_id += 1
        else:
            self._is_turn_open = False
        return turn

    def _game_on(self) -> G:
        if not self._game:
            raise ProtocolError("no_game", 'No game is on. Start one with {"op":"new","game":...}.')
        return self._game

    def _follow(self, game: G) -> None:
        self._game, self._is_turn_open = game, False
        self._output += game.start_lines()

    def _turn_or_end(self, game: G) -> bool:
        """Write whichever is due, if any. True if the game has ended."""
        turn_id = self._turn_id + (not self._is_turn_open)
        if turn := game.turn_line(turn_id):
            self._output.append(turn)
            self._turn_id, self._is_turn_open = turn_id, True
        elif ends := game.end_lines():
            self._output += ends
            self._game = None
        return self._game is None

    def _report(self, error: GamehostError) -> None:
        self._output.append(messages.error_line(error.code, str(error)))

    def _written(self) -> bytes:
        output = b"".join(self._output)
        self._output.clear()
        return output
