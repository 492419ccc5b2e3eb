"""What `games` and `plugins` report."""

from typing import Any

import msgspec

from gamehost.core.errors import BrokenPlugin, UnknownGame
from gamehost.core.game import Game, default_seats, rules_text, summary
from gamehost.core.options import option_specs
from gamehost.core.parts import adviser_of, default_bot_of
from gamehost.registry.catalog import (
    all_plugins,
    bot_names,
    find_game,
    plugins_by_name,
    set_aside_fatal_plugins,
    working_games,
)
from gamehost.registry.plugin import Plugin


class GameInfo(msgspec.Struct):
    name: str
    summary: str
    min_players: int
    max_players: int
    default_players: int
    cooperative: bool
    bots: list[str]
    default_bot: str
    hints: bool
    rules_version: int
    options: dict[str, Any]


class PluginInfo(msgspec.Struct):
    name: str
    kind: str
    package: str
    version: str
    games: list[str]
    error: str | None


def list_games() -> list[GameInfo]:
    return [
        GameInfo(
            name=name,
            summary=summary(game),
            min_players=game.min_players,
            max_players=game.max_players,
            default_players=default_seats(game),
            cooperative=bool(game.cooperative),
            bots=bot_names(name, game),
            default_bot=default_bot_of(game),
            hints=adviser_of(game) is not None,
            rules_version=game.rules_version,
            options={spec.name: spec.default for spec in option_specs(game.Options).values()},
        )
        for name, game in working_games().items()
    ]


def full_rules(game: type[Game]) -> str:
    """The game's own text, and then its options."""
    options = [
        f"  {spec.name}: {spec.help + '. ' if spec.help else ''}Takes {spec.expected()}; "
        f"default {str(spec.default).lower()}."
        for spec in option_specs(game.Options).values()
    ]
    return "\n".join([rules_text(game), *(["", "Options", *options] if options else [])])


def list_plugins() -> list[PluginInfo]:
    """Every entry point, loaded to see whether it works."""
    set_aside_fatal_plugins()
    listed = []
    for plugin in all_plugins():
        games, error = [], None
        try:
            games = _load_fully(plugin)
        except (BrokenPlugin, UnknownGame) as failure:
            error = str(failure)
        entry = plugin.entry
        listed.append(
            PluginInfo(plugin.name, plugin.kind, entry.package, entry.version, games, error)
        )
    return listed


def _load_fully(plugin: Plugin) -> list[str]:
    owner = plugins_by_name()[plugin.name]
    if owner is not plugin:
        raise BrokenPlugin(f"The name {plugin.name} is taken by the package {owner.entry.package}.")
    if plugin.kind == "bot":
        name, _, bot = plugin.name.rpartition(".")
        if bot in ("human", "client", "random", *find_game(name)[1].bots):
            raise BrokenPlugin(f"The name {bot} is taken: {name} has such a player already.")
    return plugin.load_all()
