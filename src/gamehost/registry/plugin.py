"""One entry point, loaded on demand, whose every failure is caught and named."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cached_property
from types import ModuleType
from typing import Any, Literal

import pluggy

from gamehost.core.errors import PLUGIN_FAILURES, BrokenPlugin, GamehostError, describe
from gamehost.core.game import Game, default_seats
from gamehost.core.options import Options, option_specs
from gamehost.core.players import resolve
from gamehost.core.text import printable
from gamehost.core.version import PLUGIN_API
from gamehost.registry import hooks
from gamehost.registry.entry_points import EntryPoint


class Plugin:
    """The entry point's name says what it supplies: `nim`, `poker.mybot` or `prefix*`."""

    def __init__(self, entry: EntryPoint) -> None:
        self.entry = entry
        self.name = entry.name
        self.kind: Literal["game", "bot", "family"] = (
            "family" if entry.name.endswith("*") else "bot" if "." in entry.name else "game"
        )

    def game(self, name: str) -> type[Game] | None:
        """The game, or None if this is a family without it."""
        with self.guarded():
            game = self._hooks.gamehost_game(name=name)
            return None if game is None and self.kind == "family" else checked_game(game)

    def game_names(self) -> list[str]:
        if self.kind != "family":
            return [self.name] if self.kind == "game" else []
        with self.guarded():
            names = list(self._hooks.gamehost_game_names() or ())
            for name in names:
                if not name.startswith(self.name[:-1]) or name != name.lower():
                    raise GamehostError(f"its game {name} must be {self.name}, in lower case")
            return names

    def bot(self) -> Any:
        game, _, name = self.name.rpartition(".")
        with self.guarded():
            return checked_bot(self._hooks.gamehost_bot(game=game, name=name))

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Run the plugin's code, with what it prints sent to stderr."""
        try:
            with redirect_stdout(sys.stderr):
                yield
        except PLUGIN_FAILURES as error:
            where = f"The plugin {self.name}, from the package {self.entry.package},"
            raise BrokenPlugin(printable(f"{where} is broken: {describe(error)}")) from error

    @cached_property
    def _hooks(self) -> pluggy.HookRelay:
        target = resolve(self.entry.target)
        _check_api_version(target)
        # A manager for each plugin, since one raising hook aborts a shared manager's whole call.
        manager = pluggy.PluginManager("gamehost")
        manager.add_hookspecs(hooks)
        manager.register(target if isinstance(target, ModuleType) else hooks.Shorthand(target))
        return manager.hook


def checked_game(game: Any) -> type[Game]:
    """`game`, if it is a complete and consistent Game class."""
    if not (isinstance(game, type) and issubclass(game, Game)):
        raise GamehostError("it supplies no subclass of gamehost.Game")
    _check_api_version(game)
    if missing := sorted(game.__abstractmethods__):
        raise GamehostError(f"{game.__name__} lacks {', '.join(missing)}")
    sizes = (game.min_players, default_seats(game), game.max_players)
    if not (all(isinstance(size, int) for size in sizes) and 1 <= sizes[0] <= sizes[1] <= sizes[2]):
        raise GamehostError("it needs 1 <= min_players <= default_players <= max_players")
    if not (isinstance(game.Options, type) and issubclass(game.Options, Options)):
        raise GamehostError("its Options must be a subclass of gamehost.Options")
    option_specs(game.Options)
    texts = (game.rules, game.default_bot, *game.bots.keys())
    if not all(isinstance(text, str) for text in texts):
        raise GamehostError("its rules and the names of its bots must be text")
    return game


def checked_bot(bot: Any) -> Any:
    if not callable(bot):
        raise GamehostError("a bot must be a function or a class")
    return bot


def _check_api_version(target: object) -> None:
    wanted = getattr(target, "api_version", 1)
    if wanted > PLUGIN_API:
        raise GamehostError(
            f"it needs plugin API version {wanted}, and this gamehost has {PLUGIN_API}. "
            "Upgrade gamehost."
        )
