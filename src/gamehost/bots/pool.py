"""The live players behind the PLAYER arguments, kept from one game to the next."""

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING, Self

from gamehost.bots.limits import BotLimits
from gamehost.core.players import LocalBot, Player
from gamehost.core.setup import PlayerSpec, Setup
from gamehost.registry.catalog import load_bot

if TYPE_CHECKING:  # `serve` must start fast, so process machinery is imported on first use
    from gamehost.bots.command_bot import CommandBot

_PATIENCE = 2.0  # seconds for a bot to exit by itself after the end of its input

_load_bot = cache(load_bot)
_Key = tuple[PlayerSpec, int, int]


class BotPool:
    """A context manager: leaving it ends every process that it started.

    A command has a process for each rotation and repeat of a deal, so that none sees a deal twice.
    """

    def __init__(
        self,
        limits: BotLimits,
        log: Callable[[str, bytes], None] = lambda name, stderr: None,
        most_processes: int | None = None,
        folder_of: Callable[[PlayerSpec], str | None] = lambda spec: None,
        trace: bool = False,
    ) -> None:
        """`log` gets a player's stderr. Past `most_processes`, the longest idle is ended.

        `folder_of` says where a command starts, if not in the current folder.
        """
        self._folder_of = folder_of
        self._trace = trace
        self.limits = limits
        self._log = log
        self._most_processes = most_processes
        self._commands: dict[_Key, CommandBot] = {}  # the longest idle first

    def players(self, setup: Setup) -> list[Player | None]:
        """One player for each seat; None where a person or client sits."""
        return [self.player(setup, spec) for spec in setup.players]

    def loaded_players(self, setup: Setup) -> list[Player | None]:
        """As `players`, but a function that cannot be loaded is refused now, not at its turn."""
        for spec in setup.players:
            if spec.kind == "command":
                self.try_player(setup, spec)
        return self.players(setup)

    def player(self, setup: Setup, spec: PlayerSpec) -> Player | None:
        if spec.kind == "bot":
            return LocalBot(_load_bot(setup.name, setup.game, spec.source))
        if spec.kind != "command":
            return None
        key = _key(setup, spec)
        bot = self._commands.pop(key, None)
        if bot is None:
            if len(self._commands) == self._most_processes:
                self._dismiss([next(iter(self._commands))], _PATIENCE)
            bot = self._start(spec)
        self._commands[key] = bot
        return bot

    def try_player(self, setup: Setup, spec: PlayerSpec) -> None:
        """Raise UsageError if it cannot be started or loaded. Its process is kept for its games."""
        self.player(setup, spec)
        if bot := self._commands.get(_key(setup, spec)):
            bot.check_loads()

    def take_traces(self, setup: Setup) -> dict[int, bytes]:
        """By seat, the trace of each started bot in the game of `setup`, which has just ended."""
        bots = [self._commands.get(_key(setup, spec)) for spec in setup.players]
        traces = {seat: bot.trace.take() for seat, bot in enumerate(bots) if bot and bot.trace}
        return {seat: trace for seat, trace in traces.items() if trace}

    def close(self, at_once: bool = False) -> None:
        if self._commands:
            self._dismiss(list(self._commands), 0 if at_once else _PATIENCE)

    def _start(self, spec: PlayerSpec) -> "CommandBot":
        from gamehost.bots.command_bot import CommandBot
        from gamehost.bots.command_line import BotCommand
        from gamehost.bots.trace import TraceWriter

        command = BotCommand(spec.source, self._folder_of(spec))
        trace = TraceWriter() if self._trace else None
        return CommandBot(spec, command, self.limits, partial(self._log, spec.name), trace)

    def _dismiss(self, keys: list[_Key], patience: float) -> None:
        from gamehost.bots.process import stop

        bots = [self._commands.pop(key) for key in keys]
        stop([bot.process for bot in bots if bot.process], patience)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *details: object) -> None:
        self.close(at_once=failure is not None)


def _key(setup: Setup, spec: PlayerSpec) -> _Key:
    return spec, setup.rotation, setup.repeat
