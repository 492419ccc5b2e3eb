"""The sample of games on a site, and the steps of each."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from msgspec.structs import replace
from rich.segment import Segment
from rich.terminal_theme import MONOKAI

from gamehost.arena.plan import GameId
from gamehost.arena.run.progress import RunProgress
from gamehost.records.format import ResultLine, read_record
from gamehost.records.playback import Playback

MAX_SITE_GAMES = 24
MAX_SITE_STEPS = 300
BOARD_WIDTH, BOARD_HEIGHT = 52, 21

# For each step of a record: the board's rows, at that width and height, and what just happened.
Drawer = Callable[[Playback, int, int], Iterable[tuple[list[list[Segment]], list[str]]]]
StyledRow = tuple[tuple[str, str], ...]  # pieces of text, each with its CSS


@dataclass
class ShownGame:
    """A game's page. Each of the `boards` lists numbers of `rows`, since most rows repeat."""

    names: list[str]
    result: ResultLine
    rows: list[StyledRow] = field(default_factory=list)
    boards: list[list[int]] = field(default_factory=list)
    logs: list[list[str]] = field(default_factory=list)
    is_cut: bool = False


def choose_games(progress: RunProgress) -> list[GameId]:
    """Some with a first fault, and the rest spread over the players.

    None where entrants play alone in a league: a late one would be given the same deals.
    """
    plan = progress.plan
    if plan.league and plan.shares_deals:
        return []
    faulted = [note.game for note in sorted(progress.first_faults.values())]
    if plan.shares_deals and not progress.is_finished:
        faulted = []  # others may have those deals still to play
    chosen = dict.fromkeys(faulted[: MAX_SITE_GAMES // 3])
    waiting = {
        table: rounds
        for table in range(len(plan.tables))
        if (rounds := list(islice(progress.counted_rounds(table), MAX_SITE_GAMES)))
    }
    shown: Counter[int] = Counter()
    while waiting and len(chosen) < MAX_SITE_GAMES:
        table = min(waiting, key=lambda table: sum(shown[p] for p in plan.tables[table]))
        shown.update(plan.tables[table])
        chosen[plan.game_ids(table, waiting[table].pop(0))[0]] = None
        if not waiting[table]:
            del waiting[table]
    return list(chosen)


def show_game(path: Path, public_names: Mapping[str, str], draw: Drawer) -> ShownGame:
    """The game's screen is told the public names only, so that it cannot print a command."""
    record = read_record(path)
    names = [public_names.get(name, "bot") for name in record.header.players]
    record.header.players = names
    record.header.seats = [
        replace(seat, name=name, source=name, labelled=True)
        for seat, name in zip(record.header.seats, names, strict=True)
    ]
    result = next((line for _, line in record.lines() if isinstance(line, ResultLine)), None)
    if result is None:
        raise record.error("it has no result.")
    game = ShownGame(names, result)
    numbers: dict[StyledRow, int] = {}
    steps = iter(draw(Playback(record), BOARD_WIDTH, BOARD_HEIGHT))
    for board, log in islice(steps, MAX_SITE_STEPS):
        game.boards.append([numbers.setdefault(_styled(row), len(numbers)) for row in board])
        game.logs.append(log)
    game.rows = list(numbers)
    game.is_cut = next(steps, None) is not None
    return game


def _styled(row: list[Segment]) -> StyledRow:
    return tuple(
        (text, style.get_html_style(MONOKAI) if style else "")
        for text, style, _ in Segment.simplify(row)
    )
