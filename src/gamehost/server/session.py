"""A client that starts its own games, as that of `serve` does.

What comes out always ends in exactly one prompt, unless the session is over.
"""

from collections.abc import Callable, Iterator
from typing import Self

from msgspec.structs import replace

from gamehost.core.errors import GameAbandoned, GamehostError, PluginError, UsageError
from gamehost.core.game_loop import GameLoop
from gamehost.core.hints import Hints
from gamehost.core.seeds import nth_seed
from gamehost.core.setup import Setup, settle_setup
from gamehost.core.table import open_cursor, stop_events
from gamehost.hosting.started_game import GameSupplies, StartedGame
from gamehost.protocol import messages, requests
from gamehost.protocol.messages import TurnMessage, line
from gamehost.records.failures import keep_failure
from gamehost.registry.catalog import find_game
from gamehost.registry.listings import list_games
from gamehost.registry.player_specs import parse_player, seat_players
from gamehost.server.conversation import DONE, FAILED, STRICT_FAILURE, Conversation


class LoopLines:
    """It reads the loop itself. A link would build a view for every move of every bot."""

    def __init__(self, loop: GameLoop) -> None:
        self.name, self.play = loop.setup.name, loop.play
        self._loop, self._hints = loop, Hints(loop.setup, loop.moves)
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


class Session(Conversation[LoopLines]):
    """Once it is over, `complaint` may say why. Leaving its context closes the last record."""

    def __init__(
        self,
        supplies: GameSupplies,
        *,
        seed: str,
        rig: tuple[str | int, ...] = (),
        scheduled: Setup | None = None,
        games: int | None = None,
        strict: bool = False,
        watch: Callable[[GameLoop], None] = lambda loop: None,
    ) -> None:
        """`scheduled` is played whenever no game is on. The session ends after `games` games.

        `watch` is given each game before its first move.
        """
        super().__init__()
        self.complaint: str | None = None
        self._supplies = supplies
        self._seed = seed
        self._rig = rig
        self._scheduled = scheduled
        self._games = games
        self._strict = strict
        self._watch = watch
        self._latest: StartedGame | None = None
        self._started = 0
        self._dropped = False

    def open(self) -> Iterator[bytes]:
        """`hello` goes by itself, since the first prompt may have to wait for a bot's move."""
        yield messages.HELLO_LINE
        yield self._prompt()

    def end_of_input(self) -> None:
        if self._strict and self._game:
            self._exit(STRICT_FAILURE, "The input ended inside a game.")
        else:
            self._finish()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._latest:
            self._latest.close()

    def _handle(self, request: requests.OpRequest) -> None:
        match request:
            case requests.NewRequest():
                self._begin(self._requested_setup(request))
            case requests.HintRequest():
                self._output.append(self._game_on().hint_line())
            case requests.GamesRequest():
                self._output.append(line(messages.GamesMessage(list_games())))
            case requests.RulesRequest(game=wanted):
                if wanted is None:
                    wanted = self._game_on().name
                self._output.append(messages.rules_line(*find_game(wanted)))
            case requests.QuitRequest():
                self._finish()

    def _prompt(self) -> bytes:
        while self.exit_status is None:
            try:
                if self._game:
                    if not self._turn_or_end(self._game):
                        break
                elif self._games is not None and self._started >= self._games:
                    self._finish()
                elif self._scheduled:
                    self._begin(
                        replace(self._scheduled, seed=self._next_seed(), rig=self._next_rig())
                    )
                else:
                    self._output.append(line(messages.ReadyMessage()))
                    break
            except GameAbandoned as error:
                read = self._lines_read
                self._report(error, f"After input line {read}: " if read else "")
        return self._written()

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
            game = StartedGame(setup, self._supplies)
            lines = LoopLines(game.loop)
            self._watch(game.loop)
            game.begin()
        except PluginError as error:
            self._game = None
            self._supplies.warn(f"{error} {keep_failure(setup, [], error)}")
            raise
        if self._latest:
            self._latest.close()
        self._dropped |= self._game is not None
        self._latest = game
        self._follow(lines)

    def _report(self, error: GamehostError, where: str | None = None) -> None:
        super()._report(error)
        if isinstance(error, PluginError) and self._game and self._latest:
            loop = self._latest.loop
            self._supplies.warn(f"{error} {keep_failure(loop.setup, loop.moves, error)}")
        if isinstance(error, GameAbandoned):
            self._game, self._dropped = None, True
        if self._strict:
            where = f"Input line {self._lines_read}: " if where is None else where
            self._exit(STRICT_FAILURE, f"{where}{error.code}: {error}")

    def _finish(self) -> None:
        if self._dropped and self._games is not None:
            self._exit(FAILED, "A game was dropped before its end.")
        else:
            self._exit(DONE)

    def _exit(self, status: int, complaint: str | None = None) -> None:
        self.exit_status, self.complaint = status, complaint
