"""What a frontend's `questions` are made of, on the full screen or in lines."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.text import Text

from gamehost.coach.grading import Grade
from gamehost.terminal.model.figures import figure


class Choice(NamedTuple):
    """`word` is typed in plain mode, and `keys` are pressed on the screen, as a `Key` names them.

    With no `help` it is left off the key bar, and with no `word` plain mode does without it.
    If none has a word, plain mode takes the first without asking.
    """

    word: str
    keys: str
    help: str


class Chart(NamedTuple):
    title: str
    values: Sequence[float]
    grades: Sequence[Grade]  # of the move that led to each value
    spell: Callable[[float], str] = figure


class Notes(NamedTuple):
    """What is said of a move, and the same in `brief` for a narrow screen."""

    lines: list[Text]
    brief: list[Text]


class Heading(NamedTuple):
    title: str
    status: str = ""


class Stopped(Exception):
    """The person would not wait for long work."""
