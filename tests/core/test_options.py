from typing import Literal

import pytest

from gamehost import Options, option
from gamehost.core.errors import UsageError
from gamehost.core.options import option_values, parse_assignments, settle_options


class Knobs(Options):
    board_size: int = option(7, "The board's size", least=3, most=9)
    first: int | None = None
    wild: bool = False
    odds: float = 0.5
    mode: Literal["easy", "Hard"] = "easy"
    word: str = "apple"


def from_command_line(*assignments):
    return option_values(settle_options(Knobs, parse_assignments(Knobs, assignments), 2))


@pytest.mark.parametrize(
    ("assignment", "name", "value"),
    [
        ("Board-Size= 9 ", "board_size", 9),
        ("first=1", "first", 1),
        ("first=None", "first", None),
        ("wild=Yes", "wild", True),
        ("wild=false", "wild", False),
        ("odds=1", "odds", 1.0),
        ("mode=HARD", "mode", "Hard"),
        ("word=None=On", "word", "None=On"),
    ],
)
def test_typed_values(assignment, name, value):
    got = from_command_line(assignment)[name]
    assert (got, type(got)) == (value, type(value))


@pytest.mark.parametrize(
    ("assignment", "message"),
    [
        ("board_size=10", "a whole number from 3 up to 9, not '10'"),
        ("board_size=4.5", "a whole number"),
        ("board_size=", "a whole number"),
        ("odds=nan", "a number"),
        ("mode=medium", "easy or Hard"),
        ("wild=maybe", "true or false"),
        ("word=\udcff", "text"),
        ("bord_size=4", "Did you mean 'board_size'?"),
        ("wild", "NAME=VALUE"),
    ],
)
def test_refusals(assignment, message):
    with pytest.raises(UsageError) as refused:
        from_command_line(assignment)
    assert message in str(refused.value)


@pytest.mark.parametrize("value", [True, "5", 5.5, None, [5], 10**400])
def test_json_values_are_not_coerced(value):
    with pytest.raises(UsageError, match="board_size takes a whole number"):
        settle_options(Knobs, {"board_size": value}, 2)
