"""The installed games and bots, by name. Looking one up imports no other."""

from contextlib import suppress
from functools import cache

from gamehost.core.errors import (
    PLUGIN_FAILURES,
    BrokenPlugin,
    UnknownGame,
    UsageError,
    describe,
)
from gamehost.core.game import Game
from gamehost.core.parts import SEARCH_BOT, can_imagine
from gamehost.core.players import random_bot, resolve
from gamehost.core.text import quoted, suggestion
from gamehost.core.turns import Bot
from gamehost.registry.entry_points import GROUP, installed_entry_points
from gamehost.registry.plugin import Plugin, checked_bot


@cache
def all_plugins() -> list[Plugin]:
    return [Plugin(entry) for entry in installed_entry_points()]


@cache
def plugins_by_name() -> dict[str, Plugin]:
    """Of plugins that repeat a name, the first has it."""
    return {plugin.name: plugin for plugin in reversed(all_plugins())}


def find_game(name: str) -> tuple[str, type[Game]]:
    """A game's own name and class, from its name in any letter case."""
    name = name.strip().lower()
    return name, _load_game(name)


@cache
def _load_game(name: str) -> type[Game]:
    plugins = plugins_by_name()
    exact = [plugins[name]] if name in plugins and plugins[name].kind == "game" else []
    families = [p for p in plugins.values() if p.kind == "family" and name.startswith(p.name[:-1])]
    for plugin in exact or families:
        if game := plugin.game(name):
            return game
    known = [plugin.name for plugin in plugins.values() if plugin.kind != "bot"]
    known += [member for family in families for member in family.game_names()]
    raise UnknownGame(
        f"There is no game {quoted(name)}. {suggestion(name, sorted(known), 'games')}"
    )


@cache
def set_aside_fatal_plugins() -> None:
    """Call this before loading every plugin: one of them might end or hang the process."""
    plugins = plugins_by_name()
    if others := [plugin.entry for plugin in plugins.values() if plugin.entry.package != GROUP]:
        from gamehost.registry.load_check import fatal_plugins  # it imports subprocess

        for name, cause in fatal_plugins(others):
            plugins[name].fatal = cause


def working_games() -> dict[str, type[Game]]:
    """Every game that loads, in order of name. This imports them all."""
    set_aside_fatal_plugins()
    names: set[str] = set()
    for plugin in plugins_by_name().values():
        with suppress(BrokenPlugin):
            names.update(plugin.game_names())
    games = {}
    for name in sorted(names):
        with suppress(BrokenPlugin, UnknownGame):
            games[name] = _load_game(name)
    return games


def own_bot_names(name: str, game: type[Game]) -> list[str]:
    """The game's own bots, then those that other packages add to it."""
    added = [
        plugin.name.removeprefix(f"{name}.")
        for plugin in plugins_by_name().values()
        if plugin.kind == "bot" and plugin.name.rpartition(".")[0] == name
    ]
    return list(dict.fromkeys([*game.bots, *sorted(added)]))


def bot_names(name: str, game: type[Game]) -> list[str]:
    """With the host's `random` and `search`, unless the game has bots of those names."""
    generic = ["search"] if can_imagine(game) else []
    return list(dict.fromkeys(["random", *own_bot_names(name, game), *generic]))


def find_bot_name(name: str, game: type[Game], bot: str) -> str:
    """A bot's own name, from its name in any letter case. This imports nothing."""
    known = bot_names(name, game)
    for candidate in known:
        if candidate.lower() == bot.lower():
            return candidate
    raise UsageError(f"{name} has no bot {quoted(bot)}. {suggestion(bot, known, 'bots')}")


def load_bot(name: str, game: type[Game], bot: str) -> Bot:
    bot = find_bot_name(name, game, bot)
    loaded: Bot
    if bot in game.bots:
        try:
            loaded = checked_bot(resolve(game.bots[bot]))
        except PLUGIN_FAILURES as error:
            raise BrokenPlugin(f"{name}'s bot {bot} is broken: {describe(error)}") from error
    elif bot == "random":
        loaded = random_bot
    elif added := plugins_by_name().get(f"{name}.{bot}"):
        loaded = added.bot()
    else:
        loaded = resolve(SEARCH_BOT)
    return loaded
