"""What an adviser answers, and what a table asks for it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

import msgspec

from gamehost.core.events import Backlog


class Hint(msgspec.Struct, frozen=True):
    """Moves with their values, higher being better. `measure` says in words what a value is."""

    moves: Sequence[tuple[str, float]]
    measure: str
    reason: str | None = None  # the best move and why, as a person would say it
    theme: str | None = None  # what this choice is about, such as "upper bonus"
    themes: Mapping[str, str] = {}  # for some moves, the theme of the loss if they are played
    noise: float = 0.0  # a gap in value that is no larger may be the adviser's own error
    unit: str = ""  # of a value, such as "points"
    sound: Sequence[str] = ()  # moves that are no mistake, whatever their values
    par: float | None = None  # if values are exact final scores: that of best play from the start
    against: Callable[[str], str | None] | None = None  # why the best move beats the one given
    mix: Mapping[str, float] = {}  # how often best play makes each move, if it varies its play
    habits: Mapping[str, Sequence[str]] = {}  # a habit, such as "bluffing", and its moves here
    remark: str | None = None  # what the opponents' habits would add to these values
    excused: Sequence[str] = ()  # moves that those habits justify: they lose, but are no errors
    words: Mapping[str, str] = {}  # moves as a person says them, where the spelling would mislead


class Advice(Protocol):
    """Follows one table's moves, and answers its `hint` and `ask`."""

    moves: Backlog[str]

    def hint(self, seat: int) -> Hint: ...
    def ask(self, seat: int, bot: Any) -> str: ...
    def fork(self) -> "Advice": ...
