"""The daily game. It is an ordinary saved game, known by its file's name: nothing else is kept."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from gamehost.coach.short_game import MOST_MOVES, short_setup
from gamehost.core.errors import GamehostError, RecordError
from gamehost.core.files import replace_file
from gamehost.core.game import Game
from gamehost.core.game_loop import GameLoop, Listener
from gamehost.core.parts import can_imagine, default_bot_of
from gamehost.core.players import Fault, LocalBot
from gamehost.core.setup import Setup
from gamehost.core.table import is_endless
from gamehost.records.format import MoveLine, ResultLine, read_record
from gamehost.records.paths import file_stem, games_folder
from gamehost.records.record_files import is_home_copy
from gamehost.records.recorder import Recorder
from gamehost.registry.catalog import find_game, load_bot, own_bot_names

SEAT = 0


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
            lines = [line for _, line in read_record(self.path).lines()]
            if lines and isinstance(lines[-1], ResultLine):
                return True
            moves = sum(isinstance(line, MoveLine) for line in lines)
            return moves >= MOST_MOVES and is_endless(self.setup().table())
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
        loop.listen(EndlessStop(loop))
        return loop.seat([LocalBot(load_bot(self.name, self.game, bot)) for bot in bots])


def todays(name: str) -> Daily:
    return Daily(*find_game(name), datetime.now(UTC).date())


def daily_at(path: Path) -> Daily | None:
    """The daily game whose record this is, if it is one."""
    if (named := re.match(r"daily-(\d{4}-\d\d-\d\d)-", path.name)) and is_home_copy(path):
        with suppress(ValueError, GamehostError):
            daily = Daily(*find_game(read_record(path).header.game), date.fromisoformat(named[1]))
            return daily if daily.path.name == path.name else None
    return None


class EndlessStop(Listener):
    """Ends an endless game when it is long enough. It must be the loop's last listener."""

    def __init__(self, loop: GameLoop) -> None:
        self._loop = loop

    def moved(self, seat: int, move: str, say: str | None) -> None:
        loop = self._loop
        if loop.move_count >= MOST_MOVES and loop.table.turn is not None and is_endless(loop.table):
            loop.finish()


class WithoutResult(Listener):
    """An endless game's record can have no result: it counts as it stands."""

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder

    def moved(self, seat: int, move: str, say: str | None) -> None:
        self._recorder.moved(seat, move, say)

    def faulted(self, seat: int, fault: Fault) -> None:
        self._recorder.faulted(seat, fault)
