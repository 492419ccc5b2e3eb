"""The messages that the host writes, whether to a client or to a bot that it started."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from gamehost.core.advice import Hint
from gamehost.core.errors import PluginError
from gamehost.core.game import Event, Game, View
from gamehost.core.jsonline import json_line
from gamehost.core.options import option_values
from gamehost.core.outcome import FaultKind, Outcome, Reason
from gamehost.core.turns import SeatContext, Turn, shared_events
from gamehost.core.version import PROTOCOL, VERSION
from gamehost.registry.listings import GameInfo, full_rules


class HelloMessage(Struct, tag="hello"):
    """The first line of every connection."""

    protocol: int
    version: str


class ReadyMessage(Struct, tag="ready"):
    """The prompt when no game is on."""


class StartMessage(Struct, tag="start", omit_defaults=True):
    """A game begins for this seat. `teams` and `low_wins` are there only where they apply."""

    game: str
    rules_version: int
    seat: int
    players: Sequence[str]
    options: dict[str, Any]
    bot_seed: int
    teams: Sequence[Sequence[int]] | None = None
    low_wins: bool = False


class TurnMessage(Struct, tag="turn", omit_defaults=True):
    """The prompt when a move is awaited."""

    id: int
    seat: int
    events: list[Event]
    view: View
    legal: Sequence[str]
    legal_complete: bool = True
    forms: Sequence[str] | None = None
    time_ms: int | None = None


class EndMessage(Struct, tag="end"):
    """The game is over for this seat."""

    seat: int
    events: list[Event]
    view: View
    scores: list[float]
    ranks: list[int]
    reason: Reason
    faults: list[FaultKind | None]


class ErrorMessage(Struct, tag="error"):
    """A line was refused."""

    code: str
    message: str


class ValuedMove(Struct):
    move: str
    value: float


class HintMessage(Struct, tag="hint", omit_defaults=True):
    """Moves, best first. `measure` says in words what a value is."""

    seat: int
    moves: list[ValuedMove]
    measure: str
    reason: str | None = None
    theme: str | None = None


class GamesMessage(Struct, tag="games"):
    """The games that can be played."""

    games: list[GameInfo]


class RulesMessage(Struct, tag="rules"):
    """A game's rules, in English."""

    game: str
    text: str


HostMessage = (
    HelloMessage
    | ReadyMessage
    | StartMessage
    | TurnMessage
    | EndMessage
    | ErrorMessage
    | HintMessage
    | GamesMessage
    | RulesMessage
)

_LONGEST_TIME_MS = 2**31 - 1
HELLO_LINE = json_line(HelloMessage(PROTOCOL, VERSION))


def line(message: HostMessage) -> bytes:
    try:
        return json_line(message)
    except (TypeError, ValueError, OverflowError, RecursionError) as error:
        raise PluginError(f"The game gave something that is not JSON: {error}") from error


def start_line(context: SeatContext, names: Sequence[str] | None = None) -> bytes:
    """`names` are for a guest, who may not see the players' own."""
    return line(
        StartMessage(
            context.name,
            context.game.rules_version,
            context.seat,
            names or context.players,
            option_values(context.options),
            context.bot_seed,
            context.teams,
            context.traits.low_wins,
        )
    )


def in_milliseconds(seconds: float) -> int:
    """For `time_ms`, which a bot may read into a 32-bit integer."""
    return round(min(seconds * 1000, _LONGEST_TIME_MS))


def turn_line(turn_id: int, turn: Turn, time_ms: int | None = None) -> bytes:
    forms = turn.forms or None
    return line(
        TurnMessage(
            turn_id,
            turn.seat,
            shared_events(turn),
            turn.view,
            turn.legal,
            not forms,
            forms,
            time_ms,
        )
    )


def end_line(seat: int, events: list[Event], view: View, outcome: Outcome) -> bytes:
    return line(
        EndMessage(
            seat, events, view, outcome.scores, outcome.ranks, outcome.reason, outcome.faults
        )
    )


def hint_line(seat: int, hint: Hint) -> bytes:
    moves = [ValuedMove(*pair) for pair in hint.moves]
    return line(HintMessage(seat, moves, hint.measure, hint.reason, hint.theme))


def rules_line(name: str, game: type[Game]) -> bytes:
    return line(RulesMessage(name, full_rules(game)))


def error_line(code: str, message: str) -> bytes:
    # A plugin's message may hold a lone surrogate, which JSON encoders refuse.
    return line(ErrorMessage(code, message.encode(errors="replace").decode()))
