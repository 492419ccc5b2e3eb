"""Starting a game, new or resumed, with its bots and its record."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from gamehost.bots.pool import BotPool
from gamehost.core.errors import BadRig, GamehostError, PluginError
from gamehost.core.game_loop import GameLoop, Listener, fault_warnings
from gamehost.core.setup import Setup
from gamehost.records.failures import keep_failure
from gamehost.records.playback import Playback, open_playback
from gamehost.records.record_files import RecordFiles
from gamehost.records.recorder import Recorder, RecordTarget


@dataclass(frozen=True)
class GameSupplies:
    """What a command's games share."""

    pool: BotPool
    warn: Callable[[str], None]
    target: RecordTarget | None = None
    saves: bool = True  # a copy in the home folder
    lost: set[Path] = field(default_factory=set)  # gains each record for `target` that is not whole


class StartedGame:
    """Its `loop` waits before the first move, for anyone to listen to, until `begin`.

    It holds its files until it is closed, or its context is left.
    """

    def __init__(
        self, start: Setup | Path, supplies: GameSupplies, players: Sequence[str] = ()
    ) -> None:
        """A path is a record to resume, and `players` then take the seats of its commands."""
        self.supplies = supplies
        self.resumed_from = start if isinstance(start, Path) else None
        self._playback: Playback | None = None
        self._asked: Path | None = None
        with ExitStack() as stack:
            self.files = stack.enter_context(RecordFiles(supplies.warn))
            if isinstance(start, Path):
                from gamehost.hosting.resuming import with_commands  # `serve` must start fast

                self.files.add_existing(start)
                saved = open_playback(start, supplies.warn)
                if saved.record.has_result():
                    saved.verify()
                    raise GamehostError(f"The game in {start} is over. `gamehost replay` shows it.")
                seats = with_commands(saved.setup, players, start)
                self._playback = Playback(saved.record, saved.setup.game, seats)
                self.loop = self._playback.loop
            else:
                self.loop = GameLoop(start)
            self._closing = stack.pop_all()

    def begin(self, recording: Callable[[Recorder], Listener] = lambda whole: whole) -> None:
        """Play any moves so far, record from there, and seat the bots.

        A bot that cannot be had is refused first, so that such a game leaves no record.
        """
        loop, supplies, files = self.loop, self.supplies, self.files
        setup, so_far = loop.setup, self._playback.record if self._playback else None
        if self._playback:
            self._playback.run()
        for player, fault in zip(setup.players, loop.faults, strict=True):
            if fault:
                supplies.warn(
                    f"{player.name} had a fault ({fault}), so its seat stays passive "
                    "for the rest of this game."
                )
        bots = supplies.pool.loaded_players(setup)
        if supplies.saves:
            files.add_home_copy(setup.name, so_far)
        if supplies.target:
            files.add(file := supplies.target.create(setup.name))
            self._asked = Path(file.name)
        if files.paths:
            recorder = files.recorder(so_far)
            if not so_far:
                recorder.header(setup)
            loop.listen(recording(recorder))
        loop.listen(fault_warnings(setup, supplies.warn))
        loop.seat(bots)

    @contextmanager
    def keeping_failures(self) -> Iterator[None]:
        """If the game's own code fails, the error also says how to repeat that."""
        try:
            yield
        except PluginError as error:
            how = keep_failure(self.loop.setup, self.loop.moves, error)
            raise PluginError(f"{error}\n{how}") from error
        except BadRig:
            self.files.discard_home_copy()
            raise

    def how_to_go_on(self) -> str | None:
        """None if the game is over, has failed or is not saved."""
        from gamehost.hosting.resuming import resume_command

        if self.loop.outcome or self.loop.table.turn is None or not self.files.paths:
            return None
        command = resume_command(self.loop.setup, self.files.paths, self.supplies.pool.limits)
        return f"Saved. To go on: {command}"

    def close(self) -> None:
        if self._asked and self._asked in self.files.lost:
            self.supplies.lost.add(self._asked)
        self._closing.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
