"""The two ways to meet a person: on the full screen, or line by line."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, TextIO

from gamehost.core.game import Game
from gamehost.records.saved_games import Unfinished
from gamehost.terminal.model.game_form import GameForm
from gamehost.terminal.model.live_game import LiveGame
from gamehost.terminal.model.settings import Settings
from gamehost.terminal.plain.menu import choose_plainly
from gamehost.terminal.plain.play import Dialogue, play_plainly
from gamehost.terminal.signals import holding_stderr

if TYPE_CHECKING:  # prompt_toolkit is slow to import, and plain mode does without it
    from gamehost.terminal.toolkit.display import Display


class PlainFrontend:
    is_plain = True

    def __init__(self, dialogue: Dialogue, warn: Callable[[str], None]) -> None:
        self.warn = warn
        self.say = dialogue.say
        self.dialogue = dialogue
        self.settings = Settings(warn)

    def choose(
        self, games: Mapping[str, type[Game]], left: Unfinished | None
    ) -> GameForm | Unfinished:
        return choose_plainly(self.dialogue, games, left)

    def play(self, game: LiveGame) -> bool:
        play_plainly(self.dialogue, self.settings, game)
        return False


class ScreenFrontend:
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
    ) -> GameForm | Unfinished:
        from gamehost.terminal.screen.menu import choose

        return choose(self.display, games, left)

    def play(self, game: LiveGame) -> bool:
        """True if another game like it is wanted."""
        from gamehost.terminal.screen.play import PlayScreen

        return PlayScreen(self.display, self.settings, game, self._unshown).run()


Frontend = PlainFrontend | ScreenFrontend


@contextmanager
def open_frontend(
    stdin: TextIO, stdout: TextIO, plain: bool, warn: Callable[[str], None]
) -> Iterator[Frontend]:
    dialogue = Dialogue(stdin, stdout)
    is_dumb = os.environ.get("TERM", "").lower() in ("dumb", "unknown")
    if plain or is_dumb or not (stdin.isatty() and stdout.isatty()):
        yield PlainFrontend(dialogue, warn)
        return
    from gamehost.terminal.toolkit.display import Display

    frontend = ScreenFrontend(Display(stdin, stdout))
    printed: list[str] = []
    try:
        with holding_stderr(printed.append), frontend.display:
            yield frontend
    finally:
        for text in [
            *(f"A plugin printed:\n{text}" for text in printed if text),
            *frontend.warnings,
        ]:
            warn(text)
        for text in frontend.said:
            dialogue.say(text)
