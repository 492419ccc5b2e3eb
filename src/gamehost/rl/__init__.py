"""Games as numbers, for training: PettingZoo, Gymnasium, batches, and the way back to a bot.

A game's rules may import this to define an encoding, so numpy and the rest load only when used.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, SupportsIndex

from gamehost.core.errors import GamehostError, UsageError
from gamehost.core.game import Game
from gamehost.core.turns import Bot
from gamehost.rl.encoding import Encoding
from gamehost.rl.engine import Engine, unpack

if TYPE_CHECKING:
    from gamehost.rl.aec_env import AecEnv
    from gamehost.rl.batches import Batch
    from gamehost.rl.gym_env import GymEnv

__all__ = ["Encoding", "Engine", "aec", "batch", "gym", "policy", "unpack"]


def aec(
    game: str | type[Game],
    *,
    seats: int | None = None,
    options: Mapping[str, Any] | None = None,
    render_mode: None = None,
) -> "AecEnv":
    """A PettingZoo AEC environment, with one agent for each seat."""
    from gamehost.rl.encoded_game import encoded_game

    _refuse_rendering(render_mode)
    with _needing_the_extra():
        from gamehost.rl.aec_env import AecEnv
    return AecEnv(encoded_game(game, seats, options))


def gym(
    game: str | type[Game],
    opponents: Sequence[str | Bot] = (),
    *,
    options: Mapping[str, Any] | None = None,
    render_mode: None = None,
) -> "GymEnv":
    """A Gymnasium environment for one seat. The game's default bot fills a table too small."""
    _refuse_rendering(render_mode)
    with _needing_the_extra():
        from gamehost.rl.gym_env import GymEnv
    return GymEnv(game, opponents, options)


def batch(
    game: str | type[Game],
    size: int,
    *,
    seats: int | None = None,
    options: Mapping[str, Any] | None = None,
    seed: str | int | None = None,
) -> "Batch":
    """`size` games that are stepped at once, on the game's array engine if it has one."""
    from gamehost.rl.batches import new_batch
    from gamehost.rl.encoded_game import encoded_game

    return new_batch(encoded_game(game, seats, options), size, seed)


def policy(game: str | type[Game], choose: Callable[..., SupportsIndex]) -> Bot:
    """A bot that plays the action `choose(observation, mask)`.

    A parameter named `random` is given a numpy `Generator` that repeats with the game's seed.
    """
    from gamehost.rl.policy_bot import policy_bot

    return policy_bot(game, choose)


def _refuse_rendering(mode: object) -> None:
    if mode is not None:
        raise UsageError(f"There are no render modes, so render_mode must be None, not {mode!r}.")


@contextmanager
def _needing_the_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        if error.name not in ("gymnasium", "pettingzoo"):
            raise
        raise GamehostError(
            f"This needs {error.name}, which comes with gamehost's rl extra. "
            'In a clone of gamehost, run: pip install ".[rl]"'
        ) from error
