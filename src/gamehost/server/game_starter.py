"""Starting the games of a command that has no screen."""

from collections.abc import Callable

from gamehost.bots.pool import BotPool
from gamehost.core.errors import PluginError
from gamehost.core.game_loop import GameLoop, fault_warnings
from gamehost.core.setup import Setup
from gamehost.records.recorder import Recorder, RecordTarget


class GameStarter:
    """Gives each game in turn its bots and its record."""

    def __init__(
        self, pool: BotPool, records: RecordTarget | None, warn: Callable[[str], None]
    ) -> None:
        self.lost_a_record = False
        self._pool = pool
        self._records = records
        self._warn = warn
        self._recorder: Recorder | None = None

    def start(self, setup: Setup) -> GameLoop:
        players = self._pool.players(setup)
        loop = GameLoop(setup, fault_warnings(setup, self._warn))
        if self._recorder:
            self._recorder.close()
        if self._records:  # only now, so that a game that cannot even begin leaves no record
            self._recorder = Recorder(self._records.create(setup.name), self._lose_record)
            self._recorder.header(setup)
            loop.listen(self._recorder)
        return loop.seat(players)

    def keep_failure(self, setup: Setup, moves: list[str], error: PluginError) -> None:
        from gamehost.records.failures import keep_failure

        self._warn(f"{error} {keep_failure(setup, moves, error)}")

    def _lose_record(self, cause: str) -> None:
        self.lost_a_record = True
        self._warn(cause)
