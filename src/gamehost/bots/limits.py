"""The conditions for bots that the host starts."""

from math import inf

import msgspec


class BotLimits(msgspec.Struct, frozen=True):
    """With no `move_time`, no clock runs. `memory_limit` is in bytes.

    `hidden` has the full paths that the `sandbox` keeps from a bot, even in its own folder.
    """

    move_time: float | None = None
    startup_time: float = 10.0
    retries: int = 0
    wrap: str | None = None
    memory_limit: int | None = None
    sandbox: bool = False
    hidden: tuple[str, ...] = ()

    @property
    def is_confined(self) -> bool:
        return self.sandbox or bool(self.wrap)

    def seconds_for_move(self, is_first: bool) -> float:
        return (self.move_time or inf) + (self.startup_time if is_first else 0)


def size_text(size: int) -> str:
    """As --memory-limit takes it: 512M, 1.5G, or bytes if no unit gives the size exactly."""
    for unit, shift in ("T", 40), ("G", 30), ("M", 20):
        number = round(size / (1 << shift), 3)
        if number >= 1 and round(number * (1 << shift)) == size:
            return f"{number:.10g}{unit}"
    return str(size)
