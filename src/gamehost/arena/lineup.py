"""The live players behind the PLAYER arguments, kept from one game to the next."""

from typing import Self

import msgspec

from gamehost.core.errors import UsageError
from gamehost.core.players import LocalBot, Player
from gamehost.core.setup import PlayerSpec, Setup
from gamehost.registry.catalog import load_bot


class BotTerms(msgspec.Struct, frozen=True):
    """The conditions for bots that the host starts. With no `move_time`, no clock runs."""

    move_time: float | None = None
    startup_time: float = 10.0
    retries: int = 0
    wrap: str | None = None


class Lineup:
    """A context manager: leaving it ends every process that it started."""

    def __init__(self, terms: BotTerms) -> None:
        self._terms = terms

    def players(self, setup: Setup) -> list[Player | None]:
        """One player for each seat; None where a person or client sits."""
        return [self._player(setup, spec) if spec.is_bot else None for spec in setup.players]

    def _player(self, setup: Setup, spec: PlayerSpec) -> Player:
        if spec.kind == "command":
            raise UsageError("Commands cannot be players yet.")
        return LocalBot(load_bot(setup.name, setup.game, spec.source))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        pass
