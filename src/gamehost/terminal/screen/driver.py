"""Playing on a game's screen from a test: press keys, and read the text."""

from collections.abc import Callable, Mapping, Sequence
from queue import SimpleQueue
from threading import Thread
from typing import Any, Self

from gamehost.api import named_game
from gamehost.bots.limits import BotLimits
from gamehost.bots.pool import BotPool
from gamehost.core.game import Game
from gamehost.core.setup import settle_setup
from gamehost.hosting.leaving import Leave
from gamehost.hosting.link import Link
from gamehost.hosting.started_game import GameSupplies, StartedGame
from gamehost.registry.player_specs import parse_player, seat_players
from gamehost.terminal.model.known_game import KnownGame
from gamehost.terminal.model.settings import Settings
from gamehost.terminal.screen.play import PlayScreen
from gamehost.terminal.toolkit.canvas import text_of
from gamehost.terminal.toolkit.display import Display
from gamehost.terminal.toolkit.frame import Frame
from gamehost.terminal.toolkit.keys import is_key_name


class ScreenDriver:
    """The full screen of `gamehost play`, with no terminal, no pauses and no record.

    Each call returns once the screen wants another key. Whatever the screen raises is raised.
    """

    def __init__(
        self,
        game: str | type[Game],
        players: Sequence[str] = (),
        *,
        seats: int | None = None,
        options: Mapping[str, Any] | None = None,
        seed: str | int = 0,
        rig: Sequence[str | int] = (),
        size: tuple[int, int] = (80, 24),
    ) -> None:
        """`players` are as on the command line. The game's `intro` is taken as read."""
        name, rules = named_game(game)
        named = [parse_player(text, name, rules) for text in players]
        seated = seat_players(name, rules, named, "human", seats)
        supplies = GameSupplies(BotPool(BotLimits()), lambda warning: None, saves=False)
        self._game = StartedGame(settle_setup(name, rules, seated, options, seed, rig), supplies)
        self._display = _SteppedDisplay(size)
        self._has_ended = False
        Thread(target=self._play, daemon=True).start()
        self._await_screen()

    @property
    def text(self) -> str:
        """All that is on the screen, without colours."""
        return self._display.text

    @property
    def moves(self) -> list[str]:
        """Every seat's moves so far."""
        return list(self._game.loop.moves)

    def press(self, *keys: str) -> str:
        """Press keys, named as in `Key`, one at a time. Returns the text after the last."""
        for key in keys:
            if not is_key_name(key):
                raise ValueError(f"There is no key {key!r}. For text, use type().")
            self._give([key])
        return self.text

    def type(self, text: str) -> str:
        """Type text in one go, with a newline for Enter. Returns the text after it."""
        self._give([{" ": "space", "\n": "enter"}.get(key, key) for key in text])
        return self.text

    def wait(self) -> str:
        """Let time pass: an only move is made, and a game among bots goes on by a move."""
        self._give([])
        return self.text

    def close(self) -> None:
        if not self._has_ended:
            self._give(["c-d"])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _give(self, keys: list[str]) -> None:
        if self._has_ended:
            raise RuntimeError("The screen has been left, and takes no more keys.")
        self._display.orders.put(keys)
        self._await_screen()

    def _await_screen(self) -> None:
        if ending := self._display.reports.get():
            self._has_ended = True
            if not isinstance(ending, Leave):
                raise ending

    def _play(self) -> None:
        loop = self._game.loop
        ending: BaseException = Leave()
        settings = Settings(print, is_stored=False)
        settings.change(introduced=[loop.setup.name])
        try:
            with self._game.supplies.pool:
                game = KnownGame(Link(loop), plain=False, strict=True)
                self._game.begin()
                PlayScreen(self._display, settings, game, []).run()
        except BaseException as error:
            ending = error
        self._display.reports.put(ending)


class _SteppedDisplay(Display):
    """Its screen runs in a thread, but only while the driver waits for it."""

    is_scripted = True

    def __init__(self, size: tuple[int, int]) -> None:
        super().__init__(lambda data: None, size)
        self.text = ""
        self.orders: SimpleQueue[list[str]] = SimpleQueue()  # keys, or none to let time pass
        self.reports: SimpleQueue[BaseException | None] = SimpleQueue()  # None: a key is wanted

    def show(self, frame: Frame) -> None:
        self.text = text_of(frame.rows(*self._size))

    def linger(
        self, frame: Frame, seconds: float | None, until: Callable[[], bool] = bool
    ) -> str | None:
        self.show(frame)
        return self.keyboard.peek(0)

    def ask(
        self, frame: Frame, timeout: float | None = None, until: Callable[[], bool] = bool
    ) -> str | None:
        while self.keyboard.peek(0) is None:
            self.show(frame)
            self.reports.put(None)
            if not (keys := self.orders.get()) and timeout is not None:
                return None
            for key in reversed(keys):
                self.keyboard.put_back(key)
        return super().ask(frame)
