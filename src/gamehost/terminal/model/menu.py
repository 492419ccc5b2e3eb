"""A list to choose from, whether by keys or line by line."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gamehost.core.game import Game


class MenuEntry(NamedTuple):
    """One line of a menu, and what choosing it does."""

    label: str
    about: str
    action: Callable[[], object]
    word: str = ""  # what plain mode calls it, if not its label
    key: str = ""  # a letter that chooses it on the full screen
    game: type[Game] | None = None  # whose rules R shows
    dismiss: Callable[[], object] | None = None  # takes it off the menu


class Menu(NamedTuple):
    """`noun` says what is chosen, as in "Which game?". Only the front one has no way back."""

    title: str
    noun: str
    entries: Sequence[MenuEntry]
    start: int = 0  # the place of the cursor
    first_number: int = 1
    is_front: bool = False
