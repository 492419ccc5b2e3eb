"""From PLAYER arguments to who sits where."""

import os
import re
from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec.structs import replace

from gamehost.core.errors import UsageError
from gamehost.core.game import Game, default_seats
from gamehost.core.parts import default_bot_of
from gamehost.core.setup import PlayerSpec, check_seats
from gamehost.core.text import printable, quoted, valid_text
from gamehost.registry.catalog import bot_names, find_bot_name

# Whom a command seats: `play` a human, `serve` a client, and `host` a guest.
Person = Literal["human", "client", "guest"]
_COMMANDS_OF = {
    "human": "`gamehost play`",
    "client": "`gamehost serve`",
    "guest": "`gamehost play` or `gamehost host`",
}

FUNCTION_IN_FILE = re.compile(r"(.+\.py):([\w.]+)", re.IGNORECASE)
_MAYBE_VARIABLE = re.compile(
    r"""(?:(?P<label>[^\s/=]+)=)?(?P<name>[A-Z_][A-Z0-9_]*)=(?P<value>(?:"[^"]*"|'[^']*'|\S)*+)"""
    r"\s+(?P<next>\S+)"
)


def parse_player(text: str, name: str, game: type[Game]) -> PlayerSpec:
    """Read `[LABEL=]PLAYER`. A command holds a space or a slash, or is `FILE.py:NAME`."""
    text = valid_text(text).strip()
    label = _label(text)
    source = text[len(label) + 1 :].strip() if label else text
    word = source.lower()
    # A plugin may have had a bot named guest before there were guests.
    if word in ("human", "client") or (word == "guest" and not _has_bot(name, game, word)):
        return _person(word, label)
    if re.fullmatch(r"[\w ]+=(human|client|guest)", source, re.IGNORECASE):
        raise UsageError(f"A player's name is one word, as in Ann=human, not {quoted(text)}.")
    is_path = "/" in source or os.sep in source or FUNCTION_IN_FILE.fullmatch(source)
    if len(source.split()) > 1 or is_path or word.endswith(".zip"):
        return PlayerSpec(label or source, "command", source, bool(label))
    try:
        bot = find_bot_name(name, game, source)
    except UsageError as error:
        raise UsageError(f"{error}{_what_was_meant(source)}") from None
    return PlayerSpec(label or bot, "bot", bot, bool(label))


def _person(person: str, label: str = "") -> PlayerSpec:
    """A guest is stored as a human, so that its records stay in format 1."""
    return PlayerSpec(
        label or person, "client" if person == "client" else "human", person, bool(label)
    )


def _has_bot(name: str, game: type[Game], bot: str) -> bool:
    return bot in map(str.lower, bot_names(name, game))


def _label(text: str) -> str:
    found = _MAYBE_VARIABLE.match(text)
    if found and _sets_variable(found["name"], found["value"], found["next"]):
        return found["label"] or ""
    first_word = re.split(rf"[\s/{re.escape(os.sep)}]", text, maxsplit=1)[0]
    return first_word.rpartition("=")[0]


def _sets_variable(name: str, value: str, next_word: str) -> bool:
    """`DEBUG=1 python3 bot.py` sets a variable, and `A=python3 bot.py` names a player."""
    from shutil import which

    if "/" in value or os.sep in value:
        can_be_program = not name.endswith(("PATH", "_HOME", "_DIR"))
    else:
        can_be_program = value not in ("true", "false", "yes") and bool(which(value))
    program_follows = (
        re.match(r"[.~]*[/\\]|\w+=", next_word)
        or FUNCTION_IN_FILE.fullmatch(next_word)
        or which(next_word)
    )
    return bool(program_follows) and not can_be_program


def _what_was_meant(unknown_bot: str) -> str:
    if unknown_bot.lower().endswith(".py"):
        file = printable(unknown_bot[:60])
        return f' A command needs quotes or a slash: "python {file}". A function is {file}:choose.'
    if "." in unknown_bot or unknown_bot.startswith(("python", "node")):
        return ' A command needs quotes or a slash: "python bot.py" or ./bot.'
    return " A name goes before a player, as in Ann=human." if unknown_bot.istitle() else ""


def seat_players(
    name: str,
    game: type[Game],
    named: Sequence[PlayerSpec],
    person: Person | None,
    seats: int | None = None,
) -> tuple[PlayerSpec, ...]:
    """The full table. A `person` takes seat 0 if none is named and there is room."""
    refuse_other_people(named, person)
    if seats is not None:
        check_seats(name, game, seats)
        if len(named) > seats:
            raise UsageError(f"{len(named)} players are named, for {seats} seats.")
    players = list(named)
    has_room = len(players) < (seats or game.max_players)
    if person and has_room and all(player.is_bot or player.source != person for player in players):
        players.insert(0, _person(person))
    if len(players) < (seats or game.min_players):
        filler = parse_player(default_bot_of(game), name, game)
        players += [filler] * ((seats or default_seats(game)) - len(players))
    check_seats(name, game, len(players))
    return with_unique_names(players)


def refuse_other_people(players: Iterable[PlayerSpec], person: Person | None) -> None:
    welcome = ("human", "guest") if person == "human" else (person,)
    for player in players:
        if not player.is_bot and player.source not in welcome:
            instead = f"Use '{person}' here." if person else "Only bots can play here."
            commands = _COMMANDS_OF[player.source]
            raise UsageError(f"A {player.source} plays only in {commands}. {instead}")


def with_unique_names(players: Sequence[PlayerSpec]) -> tuple[PlayerSpec, ...]:
    """A repeated name gets #2, #3 and so on."""
    given = {player.name for player in players}
    renamed: dict[str, PlayerSpec] = {}
    for player in players:
        unique, number = player.name, 1
        while unique in renamed or (number > 1 and unique in given):
            number += 1
            unique = f"{player.name}#{number}"
        renamed[unique] = replace(player, name=unique)
    return tuple(renamed.values())
