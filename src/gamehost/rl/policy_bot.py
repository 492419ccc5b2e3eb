"""A function of observations and masks, as a bot."""

from collections.abc import Callable
from typing import SupportsIndex

from gamehost.api import named_game
from gamehost.core.errors import UsageError
from gamehost.core.game import Game
from gamehost.core.text import quoted
from gamehost.core.turns import Bot, Turn
from gamehost.rl.encoded_game import EncodedGame, Mask, Observation, SeatEncoder, find_encoding


def policy_bot(game: str | type[Game], choose: Callable[[Observation, Mask], SupportsIndex]) -> Bot:
    name, rules = named_game(game)
    find_encoding(name, rules)
    if not callable(choose):
        raise UsageError(f"A policy is a function of (observation, mask), not {quoted(choose)}.")

    class Policy:
        """A class, so that each seat in each game has an encoding of its own."""

        def __init__(self) -> None:
            self._encoder: SeatEncoder | None = None

        def __call__(self, turn: Turn) -> str:
            if self._encoder is None:
                if not isinstance(turn.options, rules.Options):
                    raise UsageError(f"This policy was made for {name}, not for this game.")
                encoded = EncodedGame(name, rules, len(turn.players), turn.options)
                self._encoder = SeatEncoder(encoded, turn.seat)
            observation, mask = self._encoder.encode(turn.view, turn.events, turn.legal)
            return self._encoder.move(choose(observation, mask))

    Policy.__name__ = getattr(choose, "__name__", "policy")  # its name in results
    return Policy
