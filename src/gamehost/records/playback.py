"""Playing a record again, and checking it on the way."""

from collections.abc import Iterator
from sys import intern

from gamehost.core.errors import GameAbandoned, IllegalMove, UsageError
from gamehost.core.game import Game
from gamehost.core.limits import MAX_BOT_GAME_MOVES
from gamehost.core.options import settle_options
from gamehost.core.outcome import FaultKind, Outcome, judge
from gamehost.core.setup import Setup, check_seats
from gamehost.core.text import quoted
from gamehost.records.format import FaultLine, MoveLine, Record, RecordLine, ResultLine


class Playback:
    """A record on a table. `outcome` is set once its result line has been met and checked."""

    def __init__(self, record: Record, game: type[Game], onlooker: bool = False) -> None:
        header = record.header
        if header.rules_version != game.rules_version:
            raise record.error(
                f"it was played under rules version {header.rules_version} of {header.game}, "
                f"and version {game.rules_version} is installed."
            )
        try:
            check_seats(header.game, game, len(header.seats))
            options = settle_options(game.Options, header.options, len(header.seats))
            self.setup = Setup(
                header.game, game, tuple(header.seats), options, header.seed, tuple(header.rig)
            )
            self.table = self.setup.table(onlooker)
        except (UsageError, GameAbandoned) as error:
            raise record.error(f"its header does not fit the game. {error}") from error
        self.record = record
        self.moves: list[str] = []
        self.faults: list[FaultKind | None] = [None] * len(header.seats)
        self.outcome: Outcome | None = None

    def steps(self) -> Iterator[RecordLine]:
        """Apply the lines in turn, yielding each once it has been applied."""
        for number, line in self.record.lines():
            try:
                self._apply(line)
            except (IllegalMove, GameAbandoned) as error:
                raise self.record.error(f"line {number} does not replay. {error}") from error
            yield line

    def run(self, keep_events: bool) -> None:
        """Apply every line."""
        for _ in self.steps():
            if not keep_events:
                for seat in range(self.table.seats):
                    self.table.events(seat)

    def _apply(self, line: RecordLine) -> None:
        table = self.table
        if self.outcome:
            raise IllegalMove("It comes after the result.")
        if isinstance(line, ResultLine):
            self._check_result(line)
        elif table.turn is None:
            raise IllegalMove("The game is over.")
        elif line.seat != table.turn:
            raise IllegalMove(f"It is seat {table.turn}'s turn, not seat {line.seat}'s.")
        elif isinstance(line, MoveLine):
            self.moves.append(intern(table.play(line.move, line.say)))
        elif isinstance(line, FaultLine):
            self.faults[line.seat] = line.fault

    def _check_result(self, line: ResultLine) -> None:
        finished = self.table.turn is None
        if not finished and len(self.moves) < MAX_BOT_GAME_MOVES:
            raise IllegalMove("It gives a result, but the game is not over.")
        outcome = judge(self.table.scores(), self.faults, "finished" if finished else "move_limit")
        for field in ResultLine.__struct_fields__:
            stored, actual = getattr(line, field), getattr(outcome, field)
            if stored != actual:
                raise IllegalMove(f"It has {field} {quoted(stored)}; the moves give '{actual}'.")
        self.outcome = outcome
