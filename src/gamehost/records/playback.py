"""Opening a record, and checking it as it is played again."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from gamehost.core.errors import (
    GameAbandoned,
    GamehostError,
    IllegalMove,
    RecordError,
    UnknownGame,
    UsageError,
)
from gamehost.core.game import Game
from gamehost.core.limits import MAX_BOT_GAME_MOVES
from gamehost.core.options import option_values, upgraded_options
from gamehost.core.outcome import Outcome
from gamehost.core.players import Fault
from gamehost.core.replay import Replay
from gamehost.core.setup import PlayerSpec, settle_setup
from gamehost.core.text import quoted
from gamehost.core.turns import Turn
from gamehost.records.format import FaultLine, MoveLine, Record, RecordLine, ResultLine, read_record
from gamehost.records.paths import records_in
from gamehost.registry.catalog import find_game


class Playback(Replay):
    """A record, before its first move. `outcome` is set once its result has been met and checked.

    Listen to its `loop` to follow it.
    """

    def __init__(
        self, record: Record, game: type[Game] | None = None, seats: Sequence[PlayerSpec] = ()
    ) -> None:
        """Without `game` and `seats`, they are the installed game and the players that it names."""
        header = record.header
        try:
            game = game or find_game(header.game)[1]
        except UnknownGame:
            raise record.error(f"its game, {quoted(header.game)}, is not installed.") from None
        if header.rules_version != game.rules_version:
            raise record.error(
                f"it was played under rules version {header.rules_version} of {header.game}, "
                f"and version {game.rules_version} is installed."
            )
        options, assumed = upgraded_options(game.Options, header.options)
        try:
            super().__init__(
                settle_setup(
                    header.game, game, seats or header.seats, options, header.seed, header.rig
                )
            )
        except (UsageError, GameAbandoned) as error:
            raise record.error(f"its header does not fit the game. {error}") from error
        self.record = record
        values = option_values(self.setup.options)
        self.notices = [  # for whoever opens it to pass on
            f"{record.source} is older than the option {name}, so {name}={values[name]} is "
            "assumed. If that changes the game, its author should declare the option's `absent`."
            for name in assumed
        ]
        self.outcome: Outcome | None = None

    def run(self) -> None:
        """Apply every line."""
        for number, line in self.record.lines():
            self._apply(number, line)

    def verify(self) -> None:
        """Apply every line, and keep no events."""
        self.keep_events_for()
        self.run()

    def turns(self, *seats: int) -> Iterator[tuple[Turn, str]]:
        """Apply every line, giving each turn of these seats with the move that was then made."""
        self.keep_events_for(*seats)
        for number, line in self.record.lines():
            is_wanted = isinstance(line, MoveLine) and self.table.turn in seats
            turn = self.turn() if is_wanted else None
            move = self._apply(number, line)
            if turn:
                yield turn, move

    def _apply(self, number: int, line: RecordLine) -> str:
        """The canonical move, if the line is one."""
        turn = self.table.turn
        try:
            if self.outcome:
                raise IllegalMove("It comes after the result.")
            if isinstance(line, ResultLine):
                self._check_result(line)
            elif turn is None:
                raise IllegalMove("The game is over.")
            elif line.seat != turn:
                raise IllegalMove(f"It is seat {turn}'s turn, not seat {line.seat}'s.")
            elif isinstance(line, FaultLine):
                self.loop.fault(line.seat, Fault(line.fault, line.message))
            else:
                return self.loop.play(line.move, line.say)
        except (IllegalMove, GameAbandoned) as error:
            raise self.record.error(f"line {number} does not replay. {error}") from error
        return ""

    def _check_result(self, line: ResultLine) -> None:
        loop = self.loop
        if not loop.outcome and loop.move_count < MAX_BOT_GAME_MOVES:
            raise IllegalMove("It gives a result, but the game is not over.")
        outcome = loop.outcome or loop.finish()
        for field in ResultLine.__struct_fields__:
            stored, actual = getattr(line, field), getattr(outcome, field)
            if stored != actual:
                raise IllegalMove(f"It has {field} {quoted(stored)}; the moves give '{actual}'.")
        self.outcome = outcome


def open_playback(path: Path, warn: Callable[[str], None] = lambda notice: None) -> Playback:
    """`warn` is told what had to be assumed about the record."""
    playback = Playback(read_record(path))
    for notice in playback.notices:
        warn(notice)
    return playback


def verify_folder(folder: Path, warn: Callable[[str], None]) -> tuple[int, int]:
    """How many of the records in a folder replay, and how many there are."""
    paths, good = records_in(folder), 0
    for path in paths:
        try:
            open_playback(path, warn).verify()
            good += 1
        except GamehostError as error:
            warn(str(error) if isinstance(error, RecordError) else f"{path}: {error}")
    return good, len(paths)
