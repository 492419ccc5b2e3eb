"""The daily game. It is an ordinary saved game, known by its file's name: nothing else is kept."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from gamehost.coach.position import moves_in
from gamehost.coach.short_game import MOST_MOVES, short_setup
from gamehost.core.errors import GamehostError, RecordError
from gamehost.core.files import replace_file
from gamehost.core.game import Game
from gamehost.core.game_loop import GameLoop, Listener
from gamehost.core.parts import can_imagine, default_bot_of
from gamehost.core.players import Fault, LocalBot
from gamehost.core.setup import Setup
from gamehost.core.table import is_endless
from gamehost.records.format import Record, read_record
from gamehost.records.paths import file_stem, games_folder
from gamehost.records.recorder import Recorder
from gamehost.registry.catalog import find_game, load_bot, own_bot_names

SEAT = 0
_SEED = re.compile(r"daily (\d{4}-\d\d-\d\d) .*")


class Daily(NamedTuple):
    """One game's daily game, on one UTC date."""

    name: str
    game: type[Game]
    day: date

    @property
    def path(self) -> Path:
        return games_folder() / f"daily-{self.day}-{file_stem(self.name)}.jsonl"

    def setup(self) -> Setup:
        return short_setup(self.name, self.game, f"daily {self.day} {self.name}")

    def begin(self) -> None:
        """Make its record, unless the first try has been begun."""
        header = BytesIO()
        Recorder(header, lambda why: None).header(self.setup())
        try:
            if not self.path.exists():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                replace_file(self.path, header.getvalue())
        except OSError as error:
            raise RecordError(
                f"The daily game cannot be saved in {self.path.parent}: {error.strerror}."
            ) from None

    def is_done(self) -> bool:
        with suppress(GamehostError):
            return _is_whole(self, read_record(self.path))
        return False

    def streak(self) -> int:
        """How many days in a row, up to this one, have had their game finished."""
        days = 0
        while self._replace(day=self.day - timedelta(days)).is_done():
            days += 1
        return days

    def expert(self) -> str:
        """The bot to be measured against."""
        if "expert" in own_bot_names(self.name, self.game):
            return "expert"
        return "search" if can_imagine(self.game) else default_bot_of(self.game)

    def expert_loop(self, setup: Setup) -> GameLoop:
        """The same game with that bot in the person's seat, for the caller to `step` through."""
        bots = [self.expert(), *(player.source for player in setup.players[1:])]
        loop = GameLoop(setup)
        stop_if_endless(loop)
        return loop.seat([LocalBot(load_bot(self.name, self.game, bot)) for bot in bots])


def todays(name: str) -> Daily:
    return Daily(*find_game(name), datetime.now(UTC).date())


def daily_at(path: Path) -> Daily | None:
    """The daily game of which this is the record, or a copy made at any time."""
    with suppress(GamehostError):
        record = read_record(path)
        if daily := _daily_by_seed(record):
            real, moves = read_record(daily.path), moves_in(record)
            is_start = moves_in(real)[: len(moves)] == moves
            return daily if is_start and real.header == record.header else None
    return None


def is_unfinished_daily(record: Record) -> bool:
    """Whether it has the luck of a daily game that is still to be finished, wherever it lies."""
    daily = _daily_by_seed(record)
    return bool(daily and not _is_whole(daily, record) and not daily.is_done())


def _daily_by_seed(record: Record) -> Daily | None:
    with suppress(ValueError):
        if seed := _SEED.fullmatch(record.header.seed):
            return Daily(*find_game(record.header.game), date.fromisoformat(seed[1]))
    return None


def _is_whole(daily: Daily, record: Record) -> bool:
    is_long = len(moves_in(record)) >= MOST_MOVES
    return record.has_result() or (is_long and is_endless(daily.setup().table()))


def stop_if_endless(loop: GameLoop) -> bool:
    if endless := is_endless(loop.table):
        loop.limit_moves(MOST_MOVES)
    return endless


class WithoutResult(Listener):
    """An endless game's record can have no result: it counts as it stands."""

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder

    def moved(self, seat: int, move: str, say: str | None) -> None:
        self._recorder.moved(seat, move, say)

    def faulted(self, seat: int, fault: Fault) -> None:
        self._recorder.faulted(seat, fault)
