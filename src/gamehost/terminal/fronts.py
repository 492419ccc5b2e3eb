"""The two ways to meet a person: on the full screen, or line by line."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, TextIO

from gamehost.core.game import Game
from gamehost.terminal.guards import holding_stderr
from gamehost.terminal.live import LiveGame
from gamehost.terminal.order import Order
from gamehost.terminal.plain import Dialogue, play_plainly
from gamehost.terminal.plain_menu import choose_plainly
from gamehost.terminal.saving import Unfinished
from gamehost.terminal.settings import Settings

if TYPE_CHECKING:  # prompt_toolkit is slow to import, and plain mode does without it
    from gamehost.terminal.display import Display


class PlainFront:
    is_plain = True

    def __init__(self, dialogue: Dialogue, warn: Callable[[str], None]) -> None:
        self.warn = warn
        self.say = dialogue.say
        self.dialogue = dialogue
        self.settings = Settings(warn)

    def choose(
        self, games: Mapping[str, type[Game]], left: Unfinished | None
    ) -> Order | Unfinished:
        return choose_plainly(self.dialogue, games, left)

    def play(self, game: LiveGame) -> bool:
        play_plainly(self.dialogue, self.settings, game)
        return False


class ScreenFront:
    """What it is told to `say` or `warn` of is printed when the screen has been given back."""

    is_plain = False

    def __init__(self, display: "Display") -> None:
        self.display = display
        self.said: list[str] = []
        self.warnings: list[str] = []
        self._unshown: list[str] = []
        self.settings = Settings(self.warn)

    def say(self, text: str) -> None:
        self.said.append(text)

    def warn(self, text: str) -> None:
        self.warnings.append(text)
        self._unshown.append(text)

    def choose(
        self, games: Mapping[str, type[Game]], left: Unfinished | None
    ) -> Order | Unfinished:
        from gamehost.terminal.menu import choose

        return choose(self.display, games, left)

    def play(self, game: LiveGame) -> bool:
        """True if another game like it is wanted."""
        from gamehost.terminal.onscreen import OnScreen

        return OnScreen(self.display, self.settings, game, self._unshown).run()


Front = PlainFront | ScreenFront


@contextmanager
def open_front(
    stdin: TextIO, stdout: TextIO, plain: bool, warn: Callable[[str], None]
) -> Iterator[Front]:
    dialogue = Dialogue(stdin, stdout)
    is_dumb = os.environ.get("TERM", "").lower() in ("dumb", "unknown")
    if plain or is_dumb or not (stdin.isatty() and stdout.isatty()):
        yield PlainFront(dialogue, warn)
        return
    from gamehost.terminal.display import Display

    front = ScreenFront(Display(stdin, stdout))
    printed: list[str] = []
    try:
        with holding_stderr(printed.append), front.display:
            yield front
    finally:
        for text in [*(f"A plugin printed:\n{text}" for text in printed if text), *front.warnings]:
            warn(text)
        for text in front.said:
            dialogue.say(text)
