"""A function of observations and masks, as a bot."""

import copyreg
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from inspect import signature
from typing import Any, SupportsIndex

import numpy as np

from gamehost.api import named_game
from gamehost.core.errors import UsageError
from gamehost.core.game import Game
from gamehost.core.text import quoted
from gamehost.core.turns import Bot, Turn, shared_events
from gamehost.rl.encoded_game import EncodedGame, SeatEncoder, find_encoding


class _PolicyClass(type):
    """Pickle finds a class by its name, which these lack: they are made again instead."""

    made_from: tuple[Any, ...]


def policy_bot(game: str | type[Game], choose: Callable[..., SupportsIndex]) -> Bot:
    name, rules = named_game(game)
    find_encoding(name, rules)
    if not callable(choose):
        raise UsageError(f"A policy is a function of (observation, mask), not {quoted(choose)}.")
    takes_random = _takes_random(choose)

    class Policy(metaclass=_PolicyClass):
        """A class, so that each seat in each game has an encoding of its own."""

        made_from = game, choose

        def __init__(self) -> None:
            self._encoder: SeatEncoder | None = None
            self._choose = choose

        def __call__(self, turn: Turn) -> str:
            if self._encoder is None:
                if not isinstance(turn.options, rules.Options):
                    raise UsageError(f"This policy was made for {name}, not for this game.")
                encoded = EncodedGame(name, rules, len(turn.players), turn.options)
                self._encoder = SeatEncoder(encoded, turn.seat)
                if takes_random:
                    generator = np.random.default_rng(turn.random.getrandbits(128))
                    self._choose = partial(choose, random=generator)
            observation, masks = self._encoder.encode(turn.view, shared_events(turn), turn.legal)
            return self._encoder.move(self._choose(observation, masks.as_bool.copy()))

    Policy.__name__ = getattr(choose, "__name__", "policy")  # its name in results
    return Policy


def _takes_random(choose: Callable[..., object]) -> bool:
    """Not if it has a value of its own for it, as a `partial` or a default may give."""
    with suppress(KeyError, ValueError):  # a function in C may have no signature
        parameter = signature(choose).parameters["random"]
        return parameter.default is parameter.empty or parameter.default is None
    return False


copyreg.pickle(_PolicyClass, lambda policy: (policy_bot, policy.made_from))  # type: ignore[arg-type,return-value]
