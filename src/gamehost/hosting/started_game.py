"""One game that people play, new or resumed, with its bots and its record."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple, Self

from gamehost.bots.pool import BotPool
from gamehost.core.errors import BadRig, GamehostError, PluginError
from gamehost.core.game_loop import GameLoop, MoveLog, fault_warnings
from gamehost.core.setup import Setup
from gamehost.hosting.resuming import resume_command, with_commands
from gamehost.records.failures import keep_failure
from gamehost.records.playback import Playback, open_playback
from gamehost.records.record_files import RecordFiles
from gamehost.records.recorder import RecordTarget


class GameSupplies(NamedTuple):
    """What a command's games share. A record for `target` that is not whole goes in `lost`."""

    pool: BotPool
    target: RecordTarget | None
    lost: list[Path]
    warn: Callable[[str], None]


class StartedGame:
    """Listen to its `loop`, and then call `catch_up`, `record` and `seat_bots` in that order.

    It holds its files until it is closed, or its context is left.
    """

    def __init__(
        self, start: Setup | Path, supplies: GameSupplies, players: Sequence[str] = ()
    ) -> None:
        """A path is a record to resume, and `players` then take the seats of its commands."""
        self.supplies = supplies
        self.resumed_from = start if isinstance(start, Path) else None
        self._named_again = players
        self._playback: Playback | None = None
        self._asked: Path | None = None
        self._log = MoveLog()
        with ExitStack() as stack:
            self.files = stack.enter_context(RecordFiles(supplies.warn))
            if isinstance(start, Path):
                self.files.add_existing(start)
                self._playback = open_playback(start, supplies.warn)
                self.loop = self._playback.loop
            else:
                self.loop = GameLoop(start)
            self._closing = stack.pop_all()
        self.loop.listen(self._log)

    def catch_up(self) -> None:
        """Play the moves that a resumed game's record holds."""
        playback, path, loop = self._playback, self.resumed_from, self.loop
        if not (playback and path):
            return
        playback.run()
        if playback.outcome:
            raise GamehostError(f"The game in {path} is over. `gamehost replay` shows it.")
        loop.setup = with_commands(playback.setup, self._named_again, path)
        for player, fault in zip(loop.setup.players, loop.faults, strict=True):
            if fault:
                self.supplies.warn(
                    f"{player.name} had a fault ({fault}), so its seat stays passive "
                    "for the rest of this game."
                )

    def record(self) -> None:
        """A bot that cannot be had is refused first, so that such a game leaves no record."""
        setup, supplies = self.loop.setup, self.supplies
        so_far = self._playback.record if self._playback else None
        self._bots = supplies.pool.players(setup)
        self.files.add_home_copy(setup.name, so_far)
        if supplies.target:
            self.files.add(file := supplies.target.create(setup.name))
            self._asked = Path(file.name)
        recorder = self.files.recorder(so_far)
        if not so_far:
            recorder.header(setup)
        self.loop.listen(recorder)
        self.loop.listen(fault_warnings(setup, supplies.warn))

    def seat_bots(self) -> None:
        self.loop.seat(self._bots)

    @contextmanager
    def keeping_failures(self) -> Iterator[None]:
        """If the game's own code fails, the error also says how to repeat that."""
        try:
            yield
        except PluginError as error:
            how = keep_failure(self.loop.setup, self._log.moves.since(0), error)
            raise PluginError(f"{error}\n{how}") from error
        except BadRig:
            self.files.discard_home_copy()
            raise

    def how_to_go_on(self) -> str | None:
        """None if the game is over, has failed or is not saved."""
        if self.loop.outcome or self.loop.table.turn is None or not self.files.paths:
            return None
        return f"Saved. To go on: {resume_command(self.loop.setup, self.files.paths)}"

    def close(self) -> None:
        lost = self.supplies.lost
        if self._asked and self._asked in self.files.lost and self._asked not in lost:
            lost.append(self._asked)
        self._closing.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
