"""What `--resume` is given, and what a person is told to give it."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace

from gamehost.bots.limits import BotLimits
from gamehost.core.errors import GamehostError, UnknownGame, UsageError
from gamehost.core.setup import PlayerSpec, Setup, only_guests
from gamehost.core.text import quoted
from gamehost.records.paths import shell_word
from gamehost.records.record_files import is_home_copy
from gamehost.records.saved_games import latest_unfinished
from gamehost.registry.catalog import find_game
from gamehost.registry.player_specs import parse_player


def find_unfinished(
    first: str | None, players: Sequence[str], warn: Callable[[str], None], hosted: bool = False
) -> tuple[Path, Sequence[str]]:
    """The file that is named `first`, or that game's latest, and any players to name again."""
    which, path = None, Path(first or "")
    if first and len(first.split()) > 1 and not (path.exists() or path.suffix.lower() == ".jsonl"):
        players = [first, *players]  # it reads like a command
    elif first and not (which := _game_named(path)):
        return path, players
    if (left := latest_unfinished(which, warn, hosted)) is None:
        of_game = f" of {which}" if which else ""
        raise GamehostError(f"There is no unfinished game{of_game} to go on with.")
    return left.path, players


def resume_command(setup: Setup, saved: list[Path], limits: BotLimits | None = None) -> str:
    """Bots that were confined by `limits` are so again."""
    commands = sum(player.kind == "command" for player in setup.players)
    elsewhere = [path for path in saved if not is_home_copy(path)]
    resume = f"gamehost {'host' if only_guests(setup.players) else 'play'} --resume"
    if not commands and not elsewhere:
        return resume
    if commands and limits:
        resume += " --sandbox" * limits.sandbox
        resume += f" --wrap {shell_word(limits.wrap)}" if limits.wrap else ""
    return f"{resume} {shell_word((elsewhere or saved)[0])}{' PLAYER' * commands}"


def with_commands(setup: Setup, given: Sequence[str], path: Path) -> list[PlayerSpec]:
    """A command in a record is never run: its seat goes to a player that the person names."""
    wanted = [player for player in setup.players if player.kind == "command"]
    if len(given) != len(wanted):
        if not wanted:
            raise UsageError(f"The game in {path} takes no PLAYER: its own will play on.")
        named = ", ".join(quoted(player.source) for player in wanted)
        raise UsageError(
            f"This game was played with {named}, and a command in a record is never run. "
            f"Name {'it' if len(wanted) == 1 else 'them'} again: "
            f"{resume_command(setup, [path])}"
        )
    named_again = [parse_player(text, setup.name, setup.game) for text in given]
    if not all(player.is_bot for player in named_again):
        raise UsageError("A bot's seat must go to a bot again.")
    fresh = iter(named_again)
    return [
        replace(next(fresh), name=player.name, labelled=player.labelled)
        if player.kind == "command"
        else player
        for player in setup.players
    ]


def _game_named(path: Path) -> str | None:
    try:
        return None if path.is_file() else find_game(str(path))[0]
    except (UnknownGame, OSError):
        return None
