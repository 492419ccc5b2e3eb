"""A game's options: one typed class gives their validation, `-o`, help and schema."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping
from enum import Enum, EnumType
from functools import cache
from typing import (
    Annotated,
    Any,
    Literal,
    Self,
    TypeVar,
    cast,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

import msgspec
from msgspec import UNSET, UnsetType

from gamehost.core.errors import PLUGIN_FAILURES, PluginError, UsageError, describe
from gamehost.core.text import quoted, suggestion, valid_text

T = TypeVar("T")


def option(
    default: T,
    help: str,
    *,
    least: float | None = None,
    most: float | None = None,
    absent: T | UnsetType = UNSET,
) -> T:
    """Declare an option with a line of help and, for a number, its range.

    `absent` is its value in records that were made before the option existed.
    """
    declared = {"help": help, "least": least, "most": most, "absent": absent}
    return dataclasses.field(default=default, metadata=declared)


@dataclass_transform(frozen_default=True, kw_only_default=True)
@dataclasses.dataclass(frozen=True, kw_only=True)
class Options:
    """Subclass this with typed fields that have defaults. Subclasses are frozen dataclasses."""

    def __init_subclass__(cls) -> None:
        dataclasses.dataclass(frozen=True, kw_only=True)(cls)

    def settle(self, seats: int) -> Self:
        """Fill in what depends on the table's size. Raise ValueError to refuse a combination."""
        return self


class OptionSpec(msgspec.Struct, frozen=True):
    """What the host knows about one option."""

    name: str
    type: Any
    default: Any
    help: str = ""
    least: float | None = None
    most: float | None = None
    absent: Any = UNSET

    def schema(self) -> dict[str, Any]:
        # Its definitions stay inside it, so the references must lead there from a game's schema.
        schema = msgspec.json.schema(
            Annotated[self.type, msgspec.Meta(description=self.help)],
            ref_template=f"#/properties/options/properties/{self.name}/$defs/{{name}}",
        )
        bounds = {"minimum": self.least, "maximum": self.most}
        return (
            schema | {k: v for k, v in bounds.items() if v is not None} | {"default": self.default}
        )

    def values(self) -> list[Any]:
        """The values that its `Literal` or `Enum` lists."""
        found: list[Any] = []
        for kind in [self.type, *get_args(self.type)]:
            if get_origin(kind) is Literal:
                found += get_args(kind)
            elif isinstance(kind, EnumType):
                found += list(kind)
        return [_stored(value) for value in found if value is not None]

    def choices(self) -> list[str]:
        """The words that the option accepts, if it lists any."""
        return [value for value in self.values() if isinstance(value, str)]

    def expected(self) -> str:
        """The values that it takes, in words."""
        if values := self.values():
            return " or ".join(map(str, values))
        nouns = {int: "a whole number", float: "a number", bool: "true or false", str: "text"}
        kinds = [kind for kind in get_args(self.type) or [self.type] if kind is not type(None)]
        text = " or ".join(nouns.get(kind, str(kind)) for kind in kinds)
        if self.least is not None:
            text += f" from {self.least:,}"
        return text if self.most is None else f"{text} up to {self.most:,}"

    def from_text(self, text: str) -> Any:
        """The value that a person means by `text`, not yet checked."""
        loose = text.strip().lower()
        if loose == "none" and type(None) in get_args(self.type):
            return None
        for choice in self.choices():
            if choice.lower() == loose:
                return choice
        switch = {"yes": "true", "on": "true", "no": "false", "off": "false"}.get(loose, loose)
        for spelling in (text, switch):
            try:
                return msgspec.convert(spelling, self.type, strict=False)
            except msgspec.ValidationError:
                continue
        return text

    def checked(self, value: Any) -> Any:
        try:
            converted = msgspec.convert(python_value(value), self.type)
        except msgspec.ValidationError:
            pass
        else:
            if not isinstance(converted, int | float) or self._in_range(converted):
                return converted
        raise UsageError(f"The option {self.name} takes {self.expected()}, not {quoted(value)}.")

    def _in_range(self, number: float) -> bool:
        return (
            abs(number) < float("inf")
            and (self.least is None or number >= self.least)
            and (self.most is None or number <= self.most)
        )


def python_value(value: Any) -> Any:
    """`value`, with numpy's numbers, bools, text and arrays as Python's own."""
    if type(value) in (list, tuple):
        return type(value)(map(python_value, value))
    return value.tolist() if hasattr(value, "tolist") else value


def _stored(value: Any) -> Any:
    """An option's value as records, listings and people have it."""
    return value.value if isinstance(value, Enum) else value


def _read_specs(declared: type[Options]) -> dict[str, OptionSpec]:
    types = get_type_hints(declared)
    specs = {}
    for field in dataclasses.fields(declared):
        if field.default is dataclasses.MISSING:
            raise TypeError(f"the option {field.name} has no default")
        specs[field.name] = OptionSpec(
            field.name, types[field.name], _stored(field.default), **field.metadata
        )
    return specs


option_specs = cast(Callable[[type[Options]], dict[str, OptionSpec]], cache(_read_specs))


def _spec(declared: type[Options], name: str) -> OptionSpec:
    specs = option_specs(declared)
    if spec := specs.get(name) or specs.get(name.strip().lower().replace("-", "_")):
        return spec
    raise UsageError(f"There is no option {quoted(name)}. {suggestion(name, specs, 'options')}")


def parse_assignments(declared: type[Options], assignments: Iterable[str]) -> dict[str, Any]:
    """The values in `NAME=VALUE` texts."""
    values = {}
    for assignment in assignments:
        name, equals, text = valid_text(assignment).partition("=")
        if not equals:
            raise UsageError(f"Write an option as NAME=VALUE, not {quoted(assignment)}.")
        spec = _spec(declared, name)
        values[spec.name] = spec.from_text(text)
    return values


def settle_options(declared: type[Options], values: Mapping[str, Any], seats: int) -> Options:
    """Check `values`, and give every option its value for a table of this size."""
    if not values:
        return _default_options(declared, seats)
    checked = {}
    for name, value in values.items():
        spec = _spec(declared, name)
        checked[spec.name] = spec.checked(value)
    return _settled(declared, seats, **checked)


def _settled(declared: type[Options], seats: int, /, **checked: Any) -> Options:
    try:
        settled = declared(**checked).settle(seats)
    except ValueError as error:
        raise UsageError(str(error)) from None
    except PLUGIN_FAILURES as error:
        raise PluginError(f"The game's options failed: {describe(error)}") from error
    if not isinstance(settled, declared):
        raise PluginError("The game's Options.settle() must return the options.")
    return settled


# Options are frozen, so every game that sets none can share them.
_default_options = cast(Callable[[type[Options], int], Options], cache(_settled))


def option_values(options: Options) -> dict[str, Any]:
    return {name: _stored(getattr(options, name)) for name in option_specs(type(options))}


def upgraded_options(
    declared: type[Options], stored: Mapping[str, Any]
) -> tuple[dict[str, Any], list[str]]:
    """Stored options with those that are newer filled in, and the names left to their defaults."""
    newer = [spec for spec in option_specs(declared).values() if spec.name not in stored]
    known = {spec.name: _stored(spec.absent) for spec in newer if spec.absent is not UNSET}
    return {**stored, **known}, [spec.name for spec in newer if spec.name not in known]
