"""Which records a review is of, and whose seat in each."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from gamehost.core.errors import GamehostError, UsageError
from gamehost.core.setup import PlayerSpec
from gamehost.core.text import quoted, suggestion
from gamehost.records.format import read_record
from gamehost.records.index import SavedGames
from gamehost.records.paths import records_in
from gamehost.records.player_stats import shown_name

# Given a flag and the names that it could take, the one that the user wants.
Choose = Callable[[str, Sequence[str]], str]
Skip = Callable[[Path, GamehostError], None]


class Found(NamedTuple):
    """A record's header. Games with the same `deal` share their luck."""

    path: Path
    deal: int
    game: str
    seats: Sequence[PlayerSpec]


class Chosen(NamedTuple):
    path: Path
    deal: int
    seat: int


class Selection(NamedTuple):
    game: str
    player: str
    records: list[Chosen]


def find_records(path: Path | None, skip: Skip) -> list[Found]:
    """A record, those in a folder or an --out folder, or with no path the saved games."""
    if path is None:
        return _saved_games(skip)
    if not os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on a long name
        return [_found(path, 0)]
    found = []
    for deal, paths in enumerate(_deals_in(path)):
        for each in paths:
            try:
                found.append(_found(each, deal))
            except GamehostError as error:
                skip(each, error)
    if not found:
        raise GamehostError(f"{path} holds no record that can be read.")
    return found


def select(found: list[Found], game: str | None, player: str | None, choose: Choose) -> Selection:
    """A game or player that is not named is the only one there is, or else is asked for."""
    if game is not None:
        game = _named(game, [each.game for each in found], "game")
        found = [each for each in found if each.game == game]
    if player is not None:
        names = [name for each in found for spec in each.seats for name in _names(spec)]
        player = _named(player, names, "player")
        found = [each for each in found if any(player in _names(spec) for spec in each.seats)]
    else:  # a person's games before those of a program that joined, and those before bots'
        nearest = min(min(map(_distance, each.seats)) for each in found)
        found = [each for each in found if nearest in map(_distance, each.seats)]
    game = game or _only("--game", [each.game for each in found], choose)
    found = [each for each in found if each.game == game]
    if player is None:
        seats = [spec for each in found for spec in each.seats]
        people = [spec for spec in seats if not spec.is_bot]
        player = _only("--player", map(_usual_name, people or seats), choose)
    records = [
        Chosen(each.path, each.deal, seat)
        for each in found
        for seat, spec in enumerate(each.seats)
        if player in _names(spec)
    ]
    return Selection(game, player, records)


def _distance(spec: PlayerSpec) -> int:
    return (spec.kind != "human") + spec.is_bot


def _names(spec: PlayerSpec) -> tuple[str, str]:
    return spec.name, _usual_name(spec)


def _usual_name(spec: PlayerSpec) -> str:
    """The partners ann/1 and ann/2 are the one player ann of the standings."""
    team, _, place = spec.name.rpartition("/")
    is_partner = spec.is_bot and team and place.isdecimal() and spec.name != spec.source
    return team if is_partner else shown_name(spec)


def _deals_in(folder: Path) -> list[list[Path]]:
    from gamehost.arena.stored_run import counted_records, is_run_folder  # slow to import

    if is_run_folder(folder):
        return counted_records(folder)
    return [[path] for path in records_in(folder)]


def _found(path: Path, deal: int) -> Found:
    header = read_record(path).header
    return Found(path, deal, header.game, header.seats)


def _saved_games(skip: Skip) -> list[Found]:
    found: list[Found] = []
    with SavedGames() as saved:
        for file in saved.files:
            try:
                entry = saved.entry(file)
            except GamehostError as error:
                skip(file.path, error)
                continue
            if entry.is_begun:
                found.append(Found(file.path, len(found), entry.game, entry.seats))
    if not found:
        raise UsageError("No game has been played yet. Give a record or a folder as PATH.")
    return found


def _named(name: str, names: Iterable[str], noun: str) -> str:
    known = sorted(set(names))
    alike = [each for each in known if each.casefold() == name.strip().casefold()]
    if name in known or len(alike) == 1:
        return name if name in known else alike[0]
    offer = suggestion(name, known, f"{noun}s")
    raise UsageError(f"The records have no {noun} {quoted(name)}. {offer}")


def _only(flag: str, names: Iterable[str], choose: Choose) -> str:
    known = sorted(set(names))
    return known[0] if len(known) == 1 else choose(flag, known)
