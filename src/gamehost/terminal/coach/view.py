"""What a review, a drill and the daily game ask of a terminal, on the full screen or in lines."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from rich.text import Text

from gamehost.coach.grading import Grade
from gamehost.terminal.model.scenes import Scene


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


class Notes(NamedTuple):
    """What is said of a move, and the same in `brief` for a narrow screen."""

    lines: list[Text]
    brief: list[Text]


class Heading(NamedTuple):
    title: str
    status: str = ""


class Stopped(Exception):
    """The person would not wait for long work."""


class CoachView(Protocol):
    """A question returns the choice that was made."""

    is_plain: bool

    def progress(self, heading: Heading, doing: str, share: float | None) -> None:
        """Call it often during long work. It may raise `Stopped`."""

    def page(
        self,
        heading: Heading,
        lines: Sequence[Text],
        choices: Sequence[Choice],
        chart: Chart | None = None,
    ) -> Choice: ...

    def explain(
        self,
        heading: Heading,
        scene: Scene,
        notes: Notes,
        choices: Sequence[Choice],
        marked: str,
    ) -> Choice:
        """The position with a move marked on it, and words beside it."""

    def read(self, heading: Heading, scene: Scene, lines: Sequence[str]) -> None:
        """More about the position that has just been explained."""

    def ask_move(
        self, heading: Heading, scene: Scene, prompt: str, choices: Sequence[Choice]
    ) -> Choice | str:
        """A choice, or a legal move in canonical form, which is not played."""
