"""The trace of a bot up to its fault, made from the record, since few runs keep traces."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from gamehost.bots import python_messages
from gamehost.bots.limits import BotLimits
from gamehost.bots.trace import TraceWriter
from gamehost.core.game_loop import GameLoop
from gamehost.core.setup import Setup
from gamehost.protocol import messages
from gamehost.records.format import FaultLine, MoveLine, Record
from gamehost.registry.player_specs import FUNCTION_IN_FILE


def fault_trace(
    setup: Setup,
    record: Record,
    seat: int,
    limits: BotLimits,
    names: Mapping[str, str],
    redact: Callable[[str], str],
) -> bytes:
    """It has what the seat was sent and the moves that it made. Only public `names` are in it."""
    is_function = bool(FUNCTION_IN_FILE.fullmatch(setup.players[seat].source))
    players = tuple(replace(player, name=names[player.name]) for player in setup.players)
    loop, trace = GameLoop(replace(setup, players=players)), TraceWriter()
    trace.begin(setup.name, seat, players[seat].name, 0)
    trace.sent(messages.HELLO_LINE)
    if is_function:
        trace.sent(python_messages.key_line(loop.contexts[seat]))
    trace.sent(messages.start_line(loop.contexts[seat]))
    turns = 0
    for _, line in record.lines():
        if isinstance(line, MoveLine | FaultLine) and line.seat == seat:
            turn, turns = loop.turn(), turns + 1
            if is_function and (position := python_messages.position_line(turn)):
                trace.sent(position)
            seconds = limits.seconds_for_move(is_first=turns == 1)
            time_ms = messages.in_milliseconds(seconds) if limits.move_time else None
            trace.sent(messages.turn_line(turns, turn, time_ms))
            if isinstance(line, FaultLine):
                trace.fault(line.fault, redact(line.message))
                break
            trace.answer(line.move, 0, None)
        if isinstance(line, MoveLine):
            loop.play(line.move, line.say)
    return trace.take()
