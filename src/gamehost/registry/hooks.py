"""The pluggy hooks through which every game and bot reaches the host."""

from collections.abc import Iterable
from typing import Any

import pluggy

from gamehost.core.game import Game

hookspec = pluggy.HookspecMarker("gamehost")
hookimpl = pluggy.HookimplMarker("gamehost")


@hookspec(firstresult=True)
def gamehost_game(name: str) -> type[Game] | None:
    """The game of this name, or None if the plugin has none."""


@hookspec(firstresult=True)
def gamehost_game_names() -> Iterable[str] | None:
    """The full names of the games in a family, whose entry point is named `prefix*`."""


@hookspec(firstresult=True)
def gamehost_bot(game: str, name: str) -> Any:
    """The bot for an entry point named `game.name`."""


class Shorthand:
    """The hooks for an entry point that names its game class or its bot directly."""

    def __init__(self, target: Any) -> None:
        self._target = target

    @hookimpl
    def gamehost_game(self) -> Any:
        return self._target

    @hookimpl
    def gamehost_bot(self) -> Any:
        return self._target
