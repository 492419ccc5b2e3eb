"""The checks of a game's encoding and its array engine. They load numpy only if there is one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from gamehost.check.trial import Finding, Skip, Trial
from gamehost.core.errors import PLUGIN_FAILURES, GamehostError, describe
from gamehost.core.parts import member_of

if TYPE_CHECKING:
    from gamehost.check.checks.encoding_lockstep import Lockstep
    from gamehost.rl.encoded_game import EncodedGame

_GAMES_IN_STEP = 3  # enough to show an engine that mixes up its games
_SHORT_GAME_MOVES = 7  # to show an engine whose `start` leaves something of a game that was cut off


def check_encoding(trial: Trial) -> None:
    with _blaming("encoding"):
        game = _encoded(trial)
        from gamehost.check.checks.encoding_seats import check_seats_encode

        check_seats_encode(trial, game)


class Engines:
    """Keeps a lockstep going at each table size, so that its games end and start again."""

    def __init__(self) -> None:
        self._locksteps: dict[tuple[int, str], Lockstep] = {}

    def __call__(self, trial: Trial) -> None:
        with _blaming("engine"):
            game = _encoded(trial)
            if game.encoding.engine is None:
                raise Skip("the encoding has no array engine")
            from gamehost.check.checks.encoding_lockstep import Lockstep

            key = game.seats, repr(game.options)
            if key in self._locksteps:
                steps = len(trial.moves) // _GAMES_IN_STEP + 1
            else:
                steps = len(trial.moves)  # so that even the first games reach their end
                arguments = game, _GAMES_IN_STEP, trial.setup.seed, trial.location
                cut_short = Lockstep(*arguments, move_limit=_SHORT_GAME_MOVES)
                for _ in range(4 * _SHORT_GAME_MOVES):
                    cut_short.step()
                self._locksteps[key] = Lockstep(*arguments)
            for _ in range(steps):
                self._locksteps[key].step()


def _encoded(trial: Trial) -> "EncodedGame":
    setup = trial.setup
    if member_of(setup.game, "encoding") is None:
        raise Skip("the game has no encoding")
    from gamehost.rl.encoded_game import EncodedGame

    trial.location.begin(trial.seats, setup.seed)
    return EncodedGame(setup.name, setup.game, trial.seats, setup.options)


@contextmanager
def _blaming(part: str) -> Iterator[None]:
    try:
        yield
    except (Finding, Skip, GamehostError):
        raise
    except PLUGIN_FAILURES as error:
        raise Finding(f"The {part} raised {describe(error)}") from error
