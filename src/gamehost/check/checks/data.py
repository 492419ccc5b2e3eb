"""Checks of what views and events are made of."""

import gc
from collections.abc import Iterator
from math import isfinite
from types import FunctionType, ModuleType
from typing import Any

import msgspec

from gamehost.check.trial import Finding, Skip, Trial, brief
from gamehost.core.events import EventLog
from gamehost.core.game import Event
from gamehost.core.jsonline import encode_json
from gamehost.core.table import Table, game_of, open_cursor, stop_events
from gamehost.protocol.schema import game_schema

_SAMPLED_VIEWS = 25  # positions in a game; every event is looked at
_PLAIN = frozenset({str, int, bool, type(None)})
_NOT_STATE = (type, ModuleType, FunctionType, EventLog)


def check_json(trial: Trial) -> None:
    for table, seats, events in _shown(trial):
        for seat in seats:
            view = table.view(seat)
            if not isinstance(view, dict):
                raise Finding(f"A view is a dict, and seat {seat}'s is {brief(view)}.")
            _check_plain(view, f"Seat {seat}'s view")
        for event in events:
            if not (isinstance(event, dict) and isinstance(event.get("type"), str)):
                raise Finding(f'An event is a dict with a "type" of text: {brief(event)} is not.')
            _check_plain(event, _named(event))


def _check_plain(data: object, name: str) -> None:
    """The encoder takes more, but bots in Python and on a pipe would then see different data."""
    if isinstance(data, dict):
        for key in data:
            if not isinstance(key, str):
                raise Finding(f"{name} has the key {brief(key)}. JSON's keys are text.")
    elif isinstance(data, float):
        if not isfinite(data):
            raise Finding(f"{name} is {data}, which JSON does not have.")
    elif not isinstance(data, list | tuple | str | int | None):
        raise Finding(
            f"{name} is of type {type(data).__name__}. Use dict, list, str, int, float, bool, None."
        )
    for key, part in _parts(data):
        _check_plain(part, f"{name}[{key!r}]")


def check_aliasing(trial: Trial) -> None:
    fix = "is the game's own, so a move can change it after it is given out. Give a copy."
    for table, seats, events in _shown(trial):
        for seat in seats:
            # What two calls have in common was made by neither.
            first, second = table.view(seat), table.view(seat)
            earlier = {id(part) for _, part in _mutables(first, "")}
            for name, part in _mutables(second, f"Seat {seat}'s view"):
                if id(part) in earlier:
                    raise Finding(f"{name} {fix}")
        live = _reachable(game_of(table)) if events else set()
        for event in events:
            for name, part in _mutables(event, _named(event)):
                if id(part) in live:
                    raise Finding(f"{name} {fix}")


def _mutables(data: object, name: str) -> Iterator[tuple[str, object]]:
    if isinstance(data, dict | list):
        yield name, data
    for key, part in _parts(data):
        yield from _mutables(part, f"{name}[{key!r}]")


def _reachable(game: object) -> set[int]:
    """The ids of the objects that make up the game's state."""
    found: set[int] = set()
    level = [game]
    while level:
        level = [part for part in level if not isinstance(part, _NOT_STATE)]
        found.update(map(id, level))
        parts = {id(part): part for part in gc.get_referents(*level) if type(part) not in _PLAIN}
        level = [part for key, part in parts.items() if key not in found]
    return found


def check_types(trial: Trial) -> None:
    game = trial.game
    if not (game.view_type or game.event_types):
        raise Skip("the game declares no view_type or event_types")
    game_schema(trial.setup.name, game)
    decoders = [msgspec.json.Decoder(shape) for shape in game.event_types]
    views = msgspec.json.Decoder(game.view_type or Any)
    for table, seats, events in _shown(trial):
        for seat in seats:
            if misfit := _misfit(views, table.view(seat)):
                raise Finding(f"Seat {seat}'s view does not fit view_type. {misfit}.")
        for event in events if decoders else ():
            if all(_misfit(decoder, event) for decoder in decoders):
                misfits = [_misfit(decoder, event) for decoder in decoders]
                nearest = [misfit for misfit in misfits if not misfit.endswith("`$.type`")]
                raise Finding(" ".join([f"{brief(event)} fits none of event_types.", *nearest[:1]]))


def _misfit(decoder: msgspec.json.Decoder[Any], data: object) -> str:
    try:
        decoder.decode(encode_json(data))
    except msgspec.ValidationError as error:
        return str(error)
    return ""


def _shown(trial: Trial) -> Iterator[tuple[Table, range, list[Event]]]:
    """Each position, with the seats whose views are to be looked at, and its new events."""
    sampled = trial.sample(_SAMPLED_VIEWS)
    for step, table in trial.positions():
        if step == 0:
            cursor = open_cursor(table, None)
            stop_events(table, range(trial.seats))
        yield table, range(trial.seats if step in sampled else 0), cursor.take()


def _parts(data: object) -> list[tuple[object, object]]:
    """The keys or positions of a container, with those values that need a closer look."""
    pairs: Any = ()
    if isinstance(data, dict):
        pairs = data.items()
    elif isinstance(data, list | tuple):
        pairs = enumerate(data)
    return [(key, part) for key, part in pairs if type(part) not in _PLAIN]


def _named(event: Event) -> str:
    return f"The {event['type']!r} event"
