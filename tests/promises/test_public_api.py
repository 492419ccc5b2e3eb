"""The public Python names and their signatures, a line each in `samples/names/*.txt`.

Add lines or files; never change or drop a line. A release may add names, members and optional
parameters. Constructors that only the host calls (`Game`, `Table`, `Turn`, `Screen`) have no line.
"""

import ast
import inspect
import pkgutil
import re
from pathlib import Path
from typing import NamedTuple

import msgspec
import pytest

SAMPLES = Path(__file__).parent / "samples"


class Parameter(NamedTuple):
    name: str  # `*` or `**` for one that takes the rest
    position: int | None
    is_named: bool
    default: str | None


def signature(function):
    """Names, kinds and defaults: annotations are spelled differently by each Python."""
    parameters = inspect.signature(function).parameters.values()
    bare = [parameter.replace(annotation=parameter.empty) for parameter in parameters]
    return re.sub(r"\(self\b(, )?(/(, )?)?", "(", str(inspect.Signature(bare)))


def parameters_of(written):
    source = re.sub(r"=<.*?>(?=[,)])", "=...", written)  # such a default as <factory>
    arguments = ast.parse(f"def function{source}: pass").body[0].args
    positional = arguments.posonlyargs + arguments.args
    defaults = [None] * (len(positional) - len(arguments.defaults)) + arguments.defaults
    for position, (argument, default) in enumerate(zip(positional, defaults, strict=True)):
        is_named = argument in arguments.args
        yield Parameter(argument.arg, position, is_named, default and ast.unparse(default))
    for argument, default in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True):
        yield Parameter(argument.arg, None, True, default and ast.unparse(default))
    if arguments.vararg:
        yield Parameter("*", len(positional), False, "()")
    if arguments.kwarg:
        yield Parameter("**", None, False, "{}")


def signature_breaks(released, current):
    """Why a call that fitted `released` would fail with `current`, or mean something else."""
    now = {parameter.name: parameter for parameter in parameters_of(current)}
    for old in parameters_of(released):
        new = now.pop(old.name, None)
        if new is None:
            yield f"lost the parameter {old.name}"
        elif old.position not in (None, new.position) or (old.is_named and not new.is_named):
            yield f"moved the parameter {old.name}"
        elif old.default not in (None, new.default):
            yield f"changed the default of {old.name}"
    yield from (f"requires {new.name}" for new in now.values() if new.default is None)


def breaks(line):
    name, bracket, rest = line.partition("(")
    try:
        value = pkgutil.resolve_name(name)
    except AttributeError:
        return [] if not bracket and is_field(name) else ["is gone"]
    if not bracket:
        return []
    if not callable(value):
        return ["cannot be called"]
    return list(signature_breaks(bracket + rest, signature(value)))


def is_field(name):
    """A dataclass's field with no default is only an annotation on its class."""
    owner, _, field = name.rpartition(".")
    try:
        return field in getattr(pkgutil.resolve_name(owner), "__dataclass_fields__", ())
    except AttributeError:
        return False


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("names/*.txt")), ids=lambda p: p.name)
def test_the_public_api_holds_the_released_one(path):
    lines = list(filter(None, path.read_text(encoding="utf-8").splitlines()))
    assert lines
    assert {line: found for line in lines if (found := breaks(line))} == {}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("gamehost.removed", ["is gone"]),
        ("gamehost.Removed.member", ["is gone"]),
        ("gamehost.Table.removed(seat)", ["is gone"]),
        ("gamehost.widgets.Key.removed", ["is gone"]),
        ("gamehost.DECK()", ["cannot be called"]),
        ("gamehost.words(line)", ["lost the parameter line", "requires text"]),
        ("gamehost.Table.view()", ["requires seat"]),
        ("gamehost.Hint(moves)", ["requires measure"]),
        ("gamehost.Luck.roll(count, sides=8)", ["changed the default of sides"]),
    ],
)
def test_a_line_that_no_longer_holds_is_rejected(line, expected):
    assert breaks(line) == expected


@pytest.mark.parametrize(
    ("released", "current", "expected"),
    [
        ("(a, b=1)", "(a, b=1, c=2, *, d=3, **more)", []),
        ("(a, *, b=1, c=2)", "(a=0, b=1, *, new=3, c=2)", []),
        ("(a, b=1)", "(a)", ["lost the parameter b"]),
        ("(a, b=1)", "(a, c=2, b=1)", ["moved the parameter b"]),
        ("(a, b=1)", "(a, *, b=1)", ["moved the parameter b"]),
        ("(a)", "(a, /)", ["moved the parameter a"]),
        ("(*items)", "(first=None, *items)", ["moved the parameter *"]),
        ("(a, b=None)", "(a, b)", ["changed the default of b"]),
        ("(a)", "(a, *, b)", ["requires b"]),
    ],
)
def test_a_signature_may_only_grow(released, current, expected):
    assert list(signature_breaks(released, current)) == expected


def test_a_struct_may_gain_optional_fields():
    class Grown(msgspec.Struct):
        moves: list
        notes: list = []
        depth: int = 0

    assert list(signature_breaks("(moves)", signature(Grown))) == []
