"""The lines that a client or bot writes, and reading them."""

import codecs
import re
from itertools import accumulate
from typing import Any

import msgspec
from msgspec import Struct

from gamehost.core.errors import GamehostError
from gamehost.core.jsonline import UNREADABLE, cause_of
from gamehost.core.limits import MAX_LINE_BYTES, MAX_NESTING
from gamehost.core.text import quoted, suggestion


class ProtocolError(GamehostError):
    """A line that cannot be acted on."""

    def __init__(self, code: str, message: str, op: str | None = None) -> None:
        """`op` is the one that the line asked for, if that much could be read."""
        super().__init__(message)
        self.op = op
        self.code = code


class MoveRequest(Struct):
    """Play a move. `note` is for the bot's own trace. Other fields are ignored."""

    move: str
    id: int | None = None
    say: str | None = None
    note: Any = None


class _BareMove(MoveRequest, forbid_unknown_fields=True):
    """Nearly every line is one, and it can hold nothing that needs a closer look."""

    note: str | None = None


class _Op(Struct, tag_field="op", forbid_unknown_fields=True):
    pass


class NewRequest(_Op, tag="new"):
    """Drop any game in progress, and start this one."""

    game: str
    players: list[str] | None = None
    options: dict[str, Any] | None = None
    seed: str | int | None = None
    rig: list[str | int] | None = None


class HintRequest(_Op, tag="hint"):
    """Ask for advice for the seat to move."""


class GamesRequest(_Op, tag="games"):
    """Ask what can be played."""


class RulesRequest(_Op, tag="rules"):
    """Ask for the rules of `game`, or of the game in progress."""

    game: str | None = None


class QuitRequest(_Op, tag="quit"):
    """End the session."""


OpRequest = NewRequest | HintRequest | GamesRequest | RulesRequest | QuitRequest
Request = MoveRequest | OpRequest

_OPS = ("new", "hint", "games", "rules", "quit")
# The group is what stays: an escaped backslash, or a whole pair.
_LONE_SURROGATE = rb"(?i)(\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\ud[89a-f][0-9a-f]{2}"
_decode = msgspec.json.Decoder().decode
_decode_bare_move = msgspec.json.Decoder(_BareMove).decode


def parse_request(line: bytes) -> Request | None:
    """The request on a line, or None if it is blank."""
    if len(line) > MAX_LINE_BYTES:
        raise ProtocolError("too_long", f"A line has at most {MAX_LINE_BYTES:,} bytes.")
    try:
        return _decode_bare_move(line)
    except UNREADABLE:
        return _parse_any_request(line)


def _parse_any_request(line: bytes) -> Request | None:
    line = line.removeprefix(codecs.BOM_UTF8).strip()
    if not line:
        return None
    data = _parse_json(line)
    if not isinstance(data, dict) or not ("move" in data or "op" in data):
        raise ProtocolError("bad_request", 'Send an object with a "move" or an "op".')
    op = data.get("op")
    if op is not None and op not in _OPS:
        advice = suggestion(str(op), _OPS, "ops")
        raise ProtocolError("bad_request", f"There is no op {quoted(op)}. {advice}")
    try:
        request: Request = msgspec.convert(data, MoveRequest if op is None else OpRequest)
    except msgspec.ValidationError as error:
        raise ProtocolError("bad_request", f"{cause_of(error)}.", op) from None
    return request


def check_turn_id(request: MoveRequest, turn_id: int) -> None:
    if request.id is not None and request.id != turn_id:
        raise ProtocolError("stale_id", f"This is turn {turn_id}, not {quoted(request.id)}.")


def _parse_json(line: bytes) -> Any:
    if len(line) > 2 * MAX_NESTING and _nests_too_deeply(line):
        raise ProtocolError("bad_json", f"JSON may nest at most {MAX_NESTING} deep.")
    if b"\\u" in line:  # a JavaScript bot that trims its talk may cut an emoji in half
        line = re.sub(_LONE_SURROGATE, lambda found: found[1] or rb"\ufffd", line)
    try:
        return _decode(line)
    except UnicodeError:
        raise ProtocolError("bad_json", "The line is not valid UTF-8.") from None
    except msgspec.DecodeError as error:
        raise ProtocolError("bad_json", f"{cause_of(error)}.") from None


def _nests_too_deeply(line: bytes) -> bool:
    if line.count(b"[") + line.count(b"{") <= MAX_NESTING:
        return False
    unescaped = line.replace(b"\\\\", b"").replace(b'\\"', b"")
    outside_strings = b"".join(unescaped.split(b'"')[::2])
    brackets = re.sub(rb"[^][{}]+", b"", outside_strings)
    depths = accumulate(1 if bracket in b"[{" else -1 for bracket in brackets)
    return any(depth > MAX_NESTING for depth in depths)
