"""One entry point, loaded on demand, whose every failure is caught and named."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from io import StringIO
from types import ModuleType
from typing import Any, Literal, TextIO

import pluggy

from gamehost.core.errors import BrokenPlugin, GamehostError, describe
from gamehost.core.game import Game, default_seats
from gamehost.core.jsonline import json_line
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
        self.fatal: str | None = None  # why it must not be loaded at all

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

    def load_all(self) -> list[str]:
        """Load all that it supplies, and return the names of its games."""
        if self.kind == "bot":
            self.bot()
        names = self.game_names()
        for name in names:
            self.game(name)
        return names

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Run the plugin's code, with what it prints sent to stderr and nothing to read."""
        streams, spare = (sys.stdin, sys.stdout), _spare_stderr()
        try:
            sys.stdin, sys.stdout = StringIO(), spare
            yield
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            where = f"The plugin {self.name}, from the package {self.entry.package},"
            raise BrokenPlugin(
                printable(f"{where} is broken: {describe(error)}", keep="\n")
            ) from error
        finally:
            sys.stdin, sys.stdout = streams

    @cached_property
    def _hooks(self) -> pluggy.HookRelay:
        if self.fatal:
            raise GamehostError(self.fatal)
        module, _, name = self.entry.target.partition(":")
        if name and not hasattr(resolve(module), first := name.strip().partition(".")[0]):
            raise GamehostError(
                f"{module.strip()} has no attribute '{first}', which its entry point names. After "
                "renaming it, change pyproject.toml too, and install the package again"
            )
        target = resolve(self.entry.target)
        _check_api_version(target)
        # A manager for each plugin, since one raising hook aborts a shared manager's whole call.
        manager = pluggy.PluginManager("gamehost")
        manager.add_hookspecs(hooks)
        manager.register(target if isinstance(target, ModuleType) else hooks.Shorthand(target))
        return manager.hook


def _spare_stderr() -> TextIO:
    """A stream that a plugin can close, or wrap and drop, without closing the host's stderr."""
    try:
        return open(sys.stderr.fileno(), "w", 1, errors="replace", closefd=False)
    except (AttributeError, OSError):
        return sys.stderr


def checked_game(game: Any) -> type[Game]:
    """`game`, if it is a complete and consistent Game class."""
    if not (isinstance(game, type) and issubclass(game, Game)):
        raise GamehostError("it supplies no subclass of gamehost.Game")
    _check_api_version(game)
    if missing := sorted(game.__abstractmethods__):
        raise GamehostError(f"{game.__name__} lacks {', '.join(missing)}")
    if game.__init__ is not Game.__init__:
        raise GamehostError(f"{game.__name__} has an __init__. Lay out the game in setup()")
    sizes = (game.min_players, default_seats(game), game.max_players)
    if not (all(isinstance(size, int) for size in sizes) and 1 <= sizes[0] <= sizes[1] <= sizes[2]):
        raise GamehostError("it needs 1 <= min_players <= default_players <= max_players")
    if not (isinstance(game.Options, type) and issubclass(game.Options, Options)):
        raise GamehostError("its Options must be a subclass of gamehost.Options")
    if not isinstance(game.bots, Mapping):
        raise GamehostError("its bots must be a dict from names to bots")
    texts = (game.rules, game.__doc__ or "", game.default_bot, *game.bots)
    if not all(isinstance(text, str) for text in texts):
        raise GamehostError("its rules and the names of its bots must be text")
    if not isinstance(game.rules_version, int):
        raise GamehostError("its rules_version must be a whole number")
    options = [(spec.default, spec.help) for spec in option_specs(game.Options).values()]
    try:
        json_line([texts, options])
    except (TypeError, ValueError) as error:
        raise GamehostError(f"its rules and its options' defaults must be JSON: {error}") from None
    return game


def checked_bot(bot: Any) -> Any:
    if not callable(bot):
        raise GamehostError("a bot must be a function or a class")
    return bot


def _check_api_version(target: object) -> None:
    wanted = getattr(target, "api_version", 1)
    if not isinstance(wanted, int):
        raise GamehostError("its api_version must be a whole number")
    if wanted > PLUGIN_API:
        raise GamehostError(
            f"it needs plugin API version {wanted}, and this gamehost has {PLUGIN_API}. "
            "Upgrade gamehost."
        )
