"""The public Python names and their signatures. Add to the list; never change or drop a line."""

import inspect
import re
from pathlib import Path

import gamehost
import gamehost.testing

RELEASED = Path(__file__).parent / "samples/public_api.txt"
# The docs tell users to make these with `new`, or to take them from the host.
MADE_BY_THE_HOST = {"Game", "Luck", "Table", "Turn", "Report", "Failure", "CheckFailed"}


def signature(function):
    """Names, kinds and defaults: annotations are spelled differently by each Python."""
    parameters = inspect.signature(function).parameters.values()
    bare = [parameter.replace(annotation=parameter.empty) for parameter in parameters]
    return re.sub(r"\(self(, )?", "(", str(inspect.Signature(bare)))


def class_lines(name, cls):
    if not (cls.__name__ in MADE_BY_THE_HOST or issubclass(cls, Exception)):
        yield name + signature(cls)
    own = [base for base in cls.__mro__ if base.__module__.startswith("gamehost")]
    for member in {member for base in own for member in vars(base) if member[0] != "_"}:
        value = getattr(cls, member)
        yield f"{name}.{member}{signature(value) if inspect.isfunction(value) else ''}"


def public_lines():
    for module in (gamehost, gamehost.testing):
        for short_name in module.__all__:
            name, value = f"{module.__name__}.{short_name}", getattr(module, short_name)
            yield name + signature(value) if inspect.isfunction(value) else name
            if inspect.isclass(value) and value.__module__.startswith("gamehost"):
                yield from class_lines(name, value)


def test_the_public_api_is_the_released_one():
    assert sorted(public_lines()) == RELEASED.read_text().splitlines()
