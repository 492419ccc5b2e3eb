"""`gamehost scaffold`, `install` and `uninstall`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gamehost.cli.streams import claim_stdout, show, warn
from gamehost.core.errors import UsageError
from gamehost.packages.changes import (
    install_package,
    keeping_advice,
    returning_advice,
    uninstall_package,
)
from gamehost.packages.installer import settle_spec
from gamehost.packages.scaffold import game_name, write_package
from gamehost.registry.listings import PluginInfo

_GAMES_NAMED = 5


def scaffold(
    name: Annotated[str, Argument(metavar="NAME", help="The new game's name.")],
) -> None:
    """Write a working plugin package into ./gamehost-NAME."""
    name = game_name(name)
    folder = write_package(name, Path())
    show(
        f"Wrote {folder}, a working game to make your own. Next:\n\n"
        f"  gamehost install --editable ./{folder}\n"
        f"  gamehost check {name}\n"
        f"  gamehost play {name}"
    )


def install(
    spec: Annotated[
        str, Argument(metavar="SPEC", help="A folder, a wheel, a git URL or a requirement.")
    ],
    editable: Annotated[
        bool, Option("--editable", "-e", help="Use the folder in place, so that edits count.")
    ] = False,
) -> int:
    """Add a plugin package to gamehost's own environment."""
    claim_stdout()
    spec = settle_spec(spec)
    if editable and not Path(spec).is_dir():
        raise UsageError("--editable needs a package's folder.")
    warn(f"Installing {spec} ...")
    arrived = install_package(spec, editable)
    for plugin in arrived:
        if plugin.error:
            warn(f"{plugin.package} is installed, but does not work. {plugin.error}")
        else:
            show(f"Installed {plugin.package} {plugin.version}: {_supplies(plugin)}")
    if not arrived:
        warn(
            "It is installed, but no game or bot arrived. A plugin names its games in "
            "pyproject.toml, under [project.entry-points.gamehost]."
        )
    elif advice := keeping_advice():
        warn(advice)
    return int(any(plugin.error for plugin in arrived))


def _supplies(plugin: PluginInfo) -> str:
    if plugin.kind == "game":
        return f"the game {plugin.name}. Try: gamehost play {plugin.name}"
    if plugin.kind == "bot":
        game, _, bot = plugin.name.rpartition(".")
        return f"the bot {bot}, for {game}. Try: gamehost play {game} {bot}"
    more = ", ..." if len(plugin.games) > _GAMES_NAMED else ""
    return f"{len(plugin.games)} games ({', '.join(plugin.games[:_GAMES_NAMED])}{more})."


def uninstall(
    name: Annotated[
        str, Argument(metavar="NAME", help="A plugin package, or a game or GAME.BOT in it.")
    ],
) -> None:
    """Remove a plugin package from gamehost's own environment."""
    claim_stdout()
    entries = uninstall_package(name)
    show(f"Uninstalled {entries[0].package}, with {', '.join(entry.name for entry in entries)}.")
    if advice := returning_advice(entries[0].package):
        warn(advice)
