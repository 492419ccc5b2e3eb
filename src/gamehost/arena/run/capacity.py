"""How many bots' processes a worker keeps alive, and an order of tables that starts few."""

import sys
from itertools import chain

from gamehost.arena.plan import Plan
from gamehost.core.limits import MAX_BOT_PROCESSES

_MOST_WITH_ROOM = 128
_BYTES_EACH = 64 << 20  # a small Java bot, and its supervisor
_DESCRIPTORS_EACH = 4
_SPARE_DESCRIPTORS = 64


def process_cap(plan: Plan, jobs: int | None) -> int:
    """More than the usual cap if this machine has room. `jobs` is None for unknown machines."""
    least = max(MAX_BOT_PROCESSES, len(plan.tables[0]) * _processes_each(plan))
    if jobs is None or not is_crowded(plan, least):
        return least
    import psutil

    room = min(_MOST_WITH_ROOM, psutil.virtual_memory().available // (jobs * _BYTES_EACH))
    if sys.platform != "win32":
        import resource

        descriptors, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        if descriptors != resource.RLIM_INFINITY:
            room = min(room, (descriptors - _SPARE_DESCRIPTORS) // _DESCRIPTORS_EACH)
    return max(least, room)


def is_crowded(plan: Plan, cap: int) -> bool:
    """Whether some processes must be ended to make room for others."""
    # A common opponent has processes of its own at each table.
    seated = chain(*plan.tables) if plan.candidates else range(len(plan.players))
    commands = sum(plan.players[index].kind == "command" for index in seated)
    return commands * _processes_each(plan) > cap


def table_order(plan: Plan, cap: int) -> list[int]:
    """In a crowd, blocks of players stay alive while each of the others visits them in turn."""
    numbers = list(range(len(plan.tables)))
    if plan.candidates or not is_crowded(plan, cap):
        return numbers
    staying = cap // _processes_each(plan) - 2  # less the visitor, and the one before it
    block = max(staying // max(plan.sides - 1, 1), 1)

    def place(number: int) -> tuple[list[int], int]:
        *hosts, visitor = sorted(plan.tables[number])
        return [player // block for player in hosts], visitor

    return sorted(numbers, key=place)


def _processes_each(plan: Plan) -> int:
    """A command has one for each rotation, and for each seat that it fills."""
    return plan.sides * len(plan.members(plan.players[0]))
