"""What a screen says of its keys."""

from collections.abc import Callable
from dataclasses import dataclass

from rich.console import RenderableType


@dataclass(frozen=True)
class Page:
    """Something to read, shown in place of the table until the next key."""

    title: str
    body: RenderableType


@dataclass(frozen=True)
class Key:
    """Keys that work now. `names` is such as "f", "1 2 3", "left right", "enter" or "escape".

    `action` is a move, a page, or a function of the key's name that may return either. It may
    raise `IllegalMove` to say why not. Keys with no `help` work, but are left off the key bar.
    `slider` is (least, now, most): a browser shows one, and calls `on_tap` with its number as text.
    """

    names: str
    help: str
    action: str | Page | Callable[[str], str | Page | None]
    slider: tuple[int, int, int] | None = None
