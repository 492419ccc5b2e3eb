"""The conditions for bots that the host starts."""

import msgspec


class BotLimits(msgspec.Struct, frozen=True):
    """With no `move_time`, no clock runs. `memory_limit` is in bytes."""

    move_time: float | None = None
    startup_time: float = 10.0
    retries: int = 0
    wrap: str | None = None
    memory_limit: int | None = None
