"""One client's connection, as a state machine: a line goes in, and lines come out.

What comes out always ends in exactly one prompt, unless the session is over.
"""

from collections.abc import Callable, Iterator
from typing import NoReturn

from msgspec.structs import replace

from gamehost.core.errors import GameAbandoned, GamehostError, PluginError, UsageError
from gamehost.core.game_loop import GameLoop
from gamehost.core.seeds import nth_seed
from gamehost.core.setup import Setup, settle_setup
from gamehost.protocol import messages, requests
from gamehost.protocol.messages import line
from gamehost.protocol.requests import MoveRequest, ProtocolError, parse_request
from gamehost.registry.catalog import find_game
from gamehost.registry.listings import list_games
from gamehost.registry.player_specs import parse_player, seat_players
from gamehost.server.served_game import ServedGame

DONE, FAILED, STRICT_FAILURE = 0, 1, 3


class Session:
    """`exit_status` is set once the session is over, and `complaint` may then say why."""

    def __init__(
        self,
        start_game: Callable[[Setup], GameLoop],
        *,
        seed: str,
        rig: tuple[str | int, ...] = (),
        scheduled: Setup | None = None,
        games: int | None = None,
        strict: bool = False,
        on_failure: Callable[[Setup, list[str], PluginError], None] = lambda *failure: None,
    ) -> None:
        """`scheduled` is played whenever no game is on. The session ends after `games` games.

        `on_failure` is given a game whose own code failed, and the moves before the failure.
        """
        self._on_failure = on_failure
        self.exit_status: int | None = None
        self.complaint: str | None = None
        self._start_game = start_game
        self._seed = seed
        self._rig = rig
        self._scheduled = scheduled
        self._games = games
        self._strict = strict
        self._game: ServedGame | None = None
        self._started = 0
        self._dropped = False
        self._lines_read = 0
        self._turn_id = 0
        self._game_is_new = False
        self._output: list[bytes] = []

    def open(self) -> Iterator[bytes]:
        """`hello` goes by itself, since the first prompt may have to wait for a bot's move."""
        yield messages.HELLO_LINE
        yield self._prompt()

    def receive(self, text: bytes) -> bytes:
        self._lines_read += 1
        try:
            request = parse_request(text)
            if isinstance(request, MoveRequest):
                game = self._game or self._refuse_without_game()
                if request.id is not None:
                    requests.check_turn_id(request, self._turn_id)
                game.loop.play(request.move, request.say)
                # Nearly every line ends here.
                if turn := game.turn_line(self._turn_id + 1):
                    self._turn_id += 1
                    return turn
            elif request is None:
                return b""
            else:
                self._handle(request)
        except GamehostError as error:
            self._report(error, f"Input line {self._lines_read}: ")
        return self._prompt()

    def end_of_input(self) -> None:
        if self._strict and self._game:
            self._exit(STRICT_FAILURE, "The input ended inside a game.")
        else:
            self._finish()

    def _handle(self, request: requests.OpRequest) -> None:
        match request:
            case requests.NewRequest():
                self._begin(self._requested_setup(request))
            case requests.HintRequest():
                game = self._game or self._refuse_without_game()
                self._output.append(game.hint_line())
            case requests.GamesRequest():
                self._send(messages.GamesMessage(list_games()))
            case requests.RulesRequest(game=wanted):
                if wanted is None:
                    wanted = (self._game or self._refuse_without_game()).loop.setup.name
                self._output.append(messages.rules_line(*find_game(wanted)))
            case requests.QuitRequest():
                self._finish()

    def _prompt(self) -> bytes:
        """Play on until the client must speak, and return all that is to be written."""
        while self.exit_status is None:
            try:
                if self._game:
                    if self._play_on(self._game):
                        break
                elif self._games is not None and self._started >= self._games:
                    self._finish()
                elif self._scheduled:
                    self._begin(
                        replace(self._scheduled, seed=self._next_seed(), rig=self._next_rig())
                    )
                else:
                    self._send(messages.ReadyMessage())
                    break
            except GameAbandoned as error:
                read = self._lines_read
                self._report(error, f"After input line {read}: " if read else "")
        output = b"".join(self._output)
        self._output.clear()
        return output

    def _play_on(self, game: ServedGame) -> bool:
        """True if the client is now to move, and False if the game ended."""
        turn_id = self._turn_id + self._game_is_new
        if turn := game.turn_line(turn_id):
            self._output.append(turn)
            self._turn_id, self._game_is_new = turn_id, False
            return True
        self._output += game.end_lines()
        self._game = None
        return False

    def _requested_setup(self, request: requests.NewRequest) -> Setup:
        name, game = find_game(request.game)
        texts = ["client"] if request.players is None else request.players
        if len(texts) > game.max_players:
            raise UsageError(f"{name} seats at most {game.max_players}, not {len(texts)}.")
        named = [parse_player(text, name, game) for text in texts]
        if any(player.kind == "command" for player in named):
            raise UsageError("A request may name clients and bots, but never a command.")
        if not any(player.kind == "client" for player in named):
            raise UsageError("The players must include at least one 'client'.")
        players = seat_players(name, game, named, "client")
        seed = self._next_seed() if request.seed is None else request.seed
        rig = self._next_rig() if request.rig is None else request.rig
        return settle_setup(name, game, players, request.options, seed, rig)

    def _next_seed(self) -> str:
        return nth_seed(self._seed, self._started)

    def _next_rig(self) -> tuple[str | int, ...]:
        return () if self._started else self._rig

    def _begin(self, setup: Setup) -> None:
        self._started += 1
        try:
            loop = self._start_game(setup)
        except PluginError as error:
            self._game = None
            self._on_failure(setup, [], error)
            raise
        self._dropped |= self._game is not None
        seats = [seat for seat, player in enumerate(setup.players) if not player.is_bot]
        self._game, self._game_is_new = ServedGame(loop, seats), True
        self._output += self._game.start_lines()

    def _refuse_without_game(self) -> NoReturn:
        raise ProtocolError("no_game", 'No game is on. Start one with {"op":"new","game":...}.')

    def _send(self, message: messages.HostMessage) -> None:
        self._output.append(line(message))

    def _report(self, error: GamehostError, where: str) -> None:
        self._output.append(messages.error_line(error.code, str(error)))
        if isinstance(error, PluginError) and self._game:
            self._on_failure(self._game.loop.setup, self._game.hints.moves.since(0), error)
        if isinstance(error, GameAbandoned):
            self._game, self._dropped = None, True
        if self._strict:
            self._exit(STRICT_FAILURE, f"{where}{error.code}: {error}")

    def _finish(self) -> None:
        if self._dropped and self._games is not None:
            self._exit(FAILED, "A game was dropped before its end.")
        else:
            self._exit(DONE)

    def _exit(self, status: int, complaint: str | None = None) -> None:
        self.exit_status, self.complaint = status, complaint
