"""The sample of games on a site, and the steps of each."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from msgspec.structs import replace
from rich.cells import cell_len, set_cell_size

from gamehost.arena.plan import GameId
from gamehost.arena.report.public import has_deals_to_keep
from gamehost.arena.run.progress import RunProgress
from gamehost.records.format import FaultLine, MoveLine, ResultLine, read_record
from gamehost.records.playback import Playback

MAX_SITE_GAMES = 200

_FEWEST_GAMES = 24
_MOST_TABLES_ALL_SHOWN = 66  # the pairings of twelve
_GAMES_EACH = 3
_MOST_FAULTED = 50
_OPENING, _ENDING, _AROUND_FAULT = 200, 100, 10  # moves that are shown of a longer game
_NAME_CELLS = 10

# For the steps of a record whose number of moves is wanted: that, the board's parts and the log.
Drawer = Callable[[Playback, Callable[[int], bool]], Iterable[tuple[int, list[str], list[str]]]]


@dataclass
class Step:
    """`skipped` moves were left out before it. Its `board` lists numbers of the game's parts."""

    skipped: int
    board: list[int]
    log: list[str]


@dataclass
class ShownGame:
    """A game's page. `parts` and logs are HTML. `faults` has, by seat, the step of its fault."""

    names: list[str]
    short_names: list[str]
    result: ResultLine
    parts: list[str] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    faults: dict[int, int] = field(default_factory=dict)


def choose_games(progress: RunProgress, is_published: Callable[[GameId], bool]) -> list[GameId]:
    """Those published before, those with a first fault, and some for everyone at other tables."""
    plan = progress.plan
    if plan.league and plan.shares_deals:
        return []
    waiting: dict[int, list[GameId]] = {}
    table_of: dict[GameId, int] = {}
    for table in range(len(plan.tables)):
        rounds = islice(progress.counted_rounds(table), _FEWEST_GAMES)
        if games := [plan.game_ids(table, round_)[0] for round_ in rounds]:
            waiting[table] = games
            table_of |= dict.fromkeys(games, table)
    notes = [] if has_deals_to_keep(progress) else sorted(progress.first_faults.values())
    faulted = [note.game for note in notes]
    chosen = dict.fromkeys([*filter(is_published, [*table_of, *faulted]), *faulted[:_MOST_FAULTED]])
    at_table = Counter(table_of[game] for game in chosen if game in table_of)
    shown = Counter(player for table in at_table for player in plan.tables[table])
    enough = max(_FEWEST_GAMES, len(waiting) if len(waiting) <= _MOST_TABLES_ALL_SHOWN else 0)

    def urgency(table: int) -> tuple[int, list[int]]:
        return at_table[table], sorted(shown[player] for player in plan.tables[table])

    while waiting and len(chosen) < MAX_SITE_GAMES:
        table = min(waiting, key=urgency)
        is_owed = not at_table[table] and (
            urgency(table)[1][0] < _GAMES_EACH or len(waiting) <= _MOST_TABLES_ALL_SHOWN
        )
        if len(chosen) >= enough and not is_owed:
            break
        if (game := waiting[table].pop(0)) not in chosen:
            chosen[game] = None
            at_table[table] += 1
            shown.update(plan.tables[table])
        if not waiting[table]:
            del waiting[table]
    return sorted(chosen)


def show_game(path: Path, public_names: Mapping[str, str], draw: Drawer) -> ShownGame:
    """The game's screen is told only public names, so that it cannot print a command."""
    record = read_record(path)
    names = [public_names.get(name, "bot") for name in record.header.players]
    record.header.players = short_names(names)
    record.header.seats = [
        replace(seat, name=name, source=name, labelled=True)
        for seat, name in zip(record.header.seats, record.header.players, strict=True)
    ]
    moves, faults, result = 0, {}, None
    for _, line in record.lines():
        moves += isinstance(line, MoveLine)
        if isinstance(line, FaultLine):
            faults[line.seat] = moves + 1
        elif isinstance(line, ResultLine):
            result = line
    if result is None:
        raise record.error("it has no result.")

    def is_wanted(move: int) -> bool:
        is_near_fault = any(abs(move - each) <= _AROUND_FAULT for each in faults.values())
        return is_near_fault or not _OPENING < move <= moves - _ENDING

    game, last = ShownGame(names, record.header.players, result), 0
    numbers: dict[str, int] = {}
    for move, parts, log in draw(Playback(record), is_wanted):
        board = [numbers.setdefault(part, len(numbers)) for part in parts]
        game.steps.append(Step(max(move - last - 1, 0), board, log))
        game.faults |= {seat: len(game.steps) for seat in faults if last < faults[seat] == move}
        last = move
    game.parts = list(numbers)
    return game


def short_names(names: list[str]) -> list[str]:
    """To fit a full table: of a long name, the first word that no other at the table has."""
    words = [re.findall(r"[^\W_]+", name) for name in names]
    uses = Counter(word for own in words for word in set(own))
    short = [
        name if cell_len(name) <= _NAME_CELLS else next((w for w in own if uses[w] == 1), name)
        for name, own in zip(names, words, strict=True)
    ]
    openings = Counter(_cut(name) for name in short)
    for seat, name in enumerate(short):
        if openings[_cut(name)] > 1 or name.isdigit():  # which would be read as a score
            short[seat] = f"{chr(ord('A') + seat)}.{name}"
    return list(map(_cut, short))


def _cut(name: str) -> str:
    if cell_len(name) <= _NAME_CELLS:
        return name
    return set_cell_size(name, _NAME_CELLS - 1).rstrip() + "…"
