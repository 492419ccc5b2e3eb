"""JSON Schemas of the protocol and of each game."""

from typing import Any, Literal, TypedDict, get_args

import msgspec

from gamehost.core.errors import PLUGIN_FAILURES, PluginError, describe
from gamehost.core.game import Game
from gamehost.core.options import option_specs
from gamehost.core.version import PROTOCOL
from gamehost.protocol.messages import HostMessage
from gamehost.protocol.requests import Request

DIALECT = "https://json-schema.org/draft/2020-12/schema"


class Say(TypedDict):
    """Table talk, which came with that seat's move."""

    type: Literal["say"]
    seat: int
    text: str


class AnyEvent(TypedDict):
    type: str


def protocol_schema() -> dict[str, Any]:
    """Matches any line of the protocol; `$defs/host` and `$defs/client` match one direction."""
    from_host, from_client = get_args(HostMessage), get_args(Request)
    references, definitions = msgspec.json.schema_components([*from_host, *from_client])
    definitions["MoveRequest"]["properties"]["op"] = {"type": "null"}  # with one, it is no move
    definitions["host"] = {"anyOf": list(references[: len(from_host)])}
    definitions["client"] = {"anyOf": list(references[len(from_host) :])}
    return {
        "$schema": DIALECT,
        "title": f"gamehost protocol, version {PROTOCOL}",
        "anyOf": [{"$ref": "#/$defs/host"}, {"$ref": "#/$defs/client"}],
        "$defs": definitions,
    }


def game_schema(name: str, game: type[Game]) -> dict[str, Any]:
    """Matches an object with the game's `options`, `view` or `events`, so any message about it."""
    try:
        shapes = [game.view_type or dict[str, Any], Say, *(game.event_types or [AnyEvent])]
        (view, *events), definitions = msgspec.json.schema_components(shapes)
        options = {spec.name: spec.schema() for spec in option_specs(game.Options).values()}
    except PLUGIN_FAILURES as error:
        raise PluginError(f"The types of {name} have no schema: {describe(error)}") from error
    return {
        "$schema": DIALECT,
        "title": name,
        "type": "object",
        "properties": {
            "options": {"type": "object", "properties": options, "additionalProperties": False},
            "view": view,
            "events": {"type": "array", "items": {"anyOf": events}},
        },
        "$defs": definitions,
    }
