"""The players that the host asks for moves."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from importlib import import_module
from math import floor
from typing import Any

from msgspec.structs import replace

from gamehost.core.errors import PLUGIN_FAILURES, GamehostError, IllegalMove, PluginError, describe
from gamehost.core.game import Event, View
from gamehost.core.outcome import FaultKind, Outcome
from gamehost.core.text import plain_text
from gamehost.core.turns import Bot, Reply, SeatContext, Turn


class Fault(GamehostError):
    """A bot has lost its seat for the rest of the game. The message says why, and the fix."""

    def __init__(self, kind: FaultKind, message: str) -> None:
        super().__init__(message)
        self.kind: FaultKind = kind


class Player(ABC):
    """Answers for one seat, one game after another. `choose` and `refused` may raise `Fault`."""

    @abstractmethod
    def start(self, context: SeatContext) -> None:
        """A game begins."""

    @abstractmethod
    def choose(self, turn: Turn) -> str | Reply:
        """The player's move."""

    def refused(self, error: IllegalMove) -> None:
        """Its move was refused. Unless this raises, the player gets the same turn again."""
        raise Fault("illegal", f"Its move was refused: {error}")

    def end(self, events: list[Event], view: View, outcome: Outcome) -> None:  # noqa: B027
        """The game is over. A player that faulted is not told."""


class LocalBot(Player):
    """A bot written in Python, run in this process."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot

    def start(self, context: SeatContext) -> None:
        self._think: Callable[[Turn], str | Reply] | None = None

    def choose(self, turn: Turn) -> str | Reply:
        try:
            if (think := self._think) is None:
                think = self._think = instantiate(self._bot)
            reply = think(turn)
            if type(reply) is str:
                return reply
            if isinstance(reply, Reply) and reply.say is not None:
                return replace(reply, say=plain_text(reply.say) if reply.say else None)
            return reply
        except PluginError as error:
            raise Fault("crash", f"It imagined a game, and could not go on. {error}") from error
        except PLUGIN_FAILURES as error:
            raise Fault("crash", f"It raised {describe(error)}") from error


def random_bot(turn: Turn) -> str:
    # Random.choice is not promised to stay the same across Python versions; random() is.
    legal = turn.legal
    return legal[floor(turn.random.random() * len(legal))]


def resolve(part: Any) -> Any:
    """A game's optional part, imported now if it is given as "module:name"."""
    if not isinstance(part, str):
        return part
    module, _, path = part.partition(":")
    found: Any = import_module(module.strip())
    for name in filter(None, path.strip().split(".")):
        found = getattr(found, name)
    return found


def instantiate(bot: Any) -> Any:
    """The callable that plays one seat in one game."""
    return bot() if isinstance(bot, type) else bot
