"""Hints for one seat, from that seat's knowledge alone."""

from collections.abc import Callable
from sys import intern

from gamehost.core.errors import PLUGIN_FAILURES, NoHint, describe
from gamehost.core.game_loop import Listener
from gamehost.core.players import instantiate, resolve
from gamehost.core.replay import Replay
from gamehost.core.setup import Setup
from gamehost.core.turns import Hint, Turn


class Adviser:
    """The game's adviser, for one seat of one game. Give it that seat's turns in order."""

    def __init__(self, setup: Setup) -> None:
        if setup.game.adviser is None:
            raise NoHint(f"{setup.name} has no hints.")
        self._source = setup.game.adviser
        self._advise: Callable[[Turn], Hint | None] | None = None

    def hint(self, turn: Turn) -> Hint:
        """The hint, best move first, or `NoHint`."""
        try:
            if self._advise is None:
                self._advise = instantiate(resolve(self._source))
            if hint := self._advise(turn):
                valued = [(str(move), float(value)) for move, value in hint.moves]
                return Hint(sorted(valued, key=lambda pair: -pair[1]), str(hint.measure))
        except PLUGIN_FAILURES as error:
            raise NoHint(f"The game's adviser failed: {describe(error)}") from error
        raise NoHint("There is no hint for this position.")


class Hints(Listener):
    """Keeps a game's moves, which are far smaller than its events, until a hint is wanted."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._moves: list[str] = []
        self._seats: dict[int, tuple[Adviser, Replay]] = {}

    def moved(self, seat: int, move: str, say: str | None) -> None:
        self._moves.append(intern(move))

    def hint(self, seat: int) -> Hint:
        """Advice for `seat`, which is to move, or `NoHint`. Asking changes nothing."""
        if seat not in self._seats:
            self._seats[seat] = Adviser(self._setup), Replay(self._setup)
            self._seats[seat][1].keep_events_for(seat)
        adviser, replay = self._seats[seat]
        for move in self._moves[replay.loop.move_count :]:
            replay.loop.play(move)
        return adviser.hint(replay.turn())
