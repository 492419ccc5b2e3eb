"""What a game's `view_type` and `event_types` say that each field is."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any, Self, get_args, get_type_hints

from gamehost.core.game import Event, Game


class Field(str):
    """A field's name, with the notes of its type: those of `core.fields`, and any literal text."""

    notes: frozenset[str]
    inner: Mapping[str, "Field"]  # the fields of the dicts within it

    def __new__(cls, name: str, declared: Any, depth: int = 3) -> Self:
        field = super().__new__(cls, name)
        parts = [declared]
        for part in parts:
            parts += get_args(part)
        field.notes = frozenset(part for part in parts if isinstance(part, str))
        field.inner = {}
        for part in parts:
            if depth and hasattr(part, "__total__"):  # a TypedDict, which may hold itself
                with suppress(NameError, TypeError):  # `check` reports a type that is amiss
                    hints = get_type_hints(part, include_extras=True)
                    field.inner = {n: Field(n, hint, depth - 1) for n, hint in hints.items()}
        return field


def is_declared(name: object, note: str) -> bool:
    return isinstance(name, Field) and note in name.notes


def declared_view(game: type[Game], view: Any) -> Any:
    """`view`, with a `Field` for each name that the game has given a type."""
    return _named(view, _field(game.view_type))


def declared_event(game: type[Game], event: Event) -> Any:
    for field in map(_field, game.event_types):
        if is_declared(field.inner.get("type"), str(event.get("type"))):
            return _named(event, field)
    return event


@cache
def _field(declared: Any) -> Field:
    return Field("", declared)


def _named(value: Any, field: object) -> Any:
    if not (isinstance(field, Field) and field.inner):
        return value
    if isinstance(value, Mapping):
        return {field.inner.get(n, n): _named(v, field.inner.get(n)) for n, v in value.items()}
    return [_named(item, field) for item in value] if isinstance(value, list | tuple) else value
