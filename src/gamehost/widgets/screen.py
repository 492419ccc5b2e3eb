"""The contract between a game's screen and the host."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from math import inf
from typing import Any, ClassVar

from rich.console import RenderableType
from rich.text import Text

from gamehost.core.game import Event, Game
from gamehost.core.parts import traits_of
from gamehost.widgets.declared import declared_event
from gamehost.widgets.default_board import DefaultBoard
from gamehost.widgets.keys import Key, Page
from gamehost.widgets.layout import heading
from gamehost.widgets.pieces import card_words, symbols
from gamehost.widgets.wording import Wording

WAIT = inf  # as a pause: until the player presses Enter


class Screen:
    """One seat's picture of a game, made from that seat's views and events alone.

    Every method is optional. The host adds the log, the key bar, typed moves, help and hints.
    """

    background: ClassVar[str] = ""  # a dark colour for the board, such as "#005f00"
    intro: ClassVar[str] = ""  # shown before a player's first game
    first_tips: ClassVar[Mapping[str, str]] = {}  # by a move's first word: help, shown only once
    must_read_log: ClassVar[bool] = False  # True: the log waits, rather than scroll unread
    wait_help: ClassVar[str] = "go on"  # what Enter does after a `WAIT`

    view: Any  # as of the last move whose events have all been seen
    teams: Sequence[Sequence[int]] = ()  # the seats of each side, in a game that has sides
    is_same_turn = False  # set it in `see` while keys typed ahead may go on with a turn

    def __init__(
        self, seat: int, names: list[str], unnamed_bots: list[int], options: Any, plain: bool
    ) -> None:
        """The host's to call. A screen starts itself in `setup`."""
        self.seat = seat
        self.names = names  # "You" for a lone player, so write of all in the past tense
        self.unnamed_bots = unnamed_bots  # seats whose `names` a screen may replace
        self.options = options
        self.plain = plain  # only `see`, `describe` and `summary` will be used
        self.legal: Sequence[str] = ()  # empty unless this seat is being asked to move
        self.revealed: Sequence[Any] = ()  # every seat's view, when all cards are up
        self.over = False
        self.bell = False  # set it to ring the terminal's bell

    def setup(self) -> None:
        """Make the screen's own state. `view` is already that of the start of the game."""

    def see(self, event: Event) -> None:
        """Take note of an event. `describe` and `pause` are asked about it next."""

    def describe(self, event: Event) -> str | Text | None:
        """The event in words, for the log and plain mode. None leaves it out."""
        board = self._default_board
        words = Wording(self.names, self.spell, board.opening)
        told = words.sentence(declared_event(board.game, event))
        return heading(told) if traits_of(board.game).round_event == event.get("type", "") else told

    def pause(self, event: Event) -> float:
        """How many seconds the table stays as it is after this event, or `WAIT`."""
        return 0

    def begin_turn(self) -> None:
        """This seat is asked to move: `view` and `legal` are new."""

    def point_at(self, move: str) -> None:
        """Mark this legal move on the board, as if it had been chosen but not yet played."""

    def draw(self, width: int, height: int) -> RenderableType:
        """The board, as anything that rich can print. Text is never read as markup."""
        return self._default_board.draw(width, height)

    def summary(self) -> str:
        """The position in words, for plain mode."""
        return self._default_board.summary()

    def keys(self) -> Sequence[Key]:
        """The keys that work now. With none, the host offers a list of the legal moves."""
        return ()

    def on_tap(self, name: str) -> str | Page | None:
        """Act on a tap in a browser, as a key's action does. By default its name is a move."""
        return name

    def spell(self, *cards: str) -> str:
        """Cards for a sentence: `A♥ 10♦`, or in plain mode `ace of hearts, 10 of diamonds`."""
        if self.plain:
            return ", ".join(map(card_words, cards))
        return symbols(*cards)

    @cached_property
    def _default_board(self) -> DefaultBoard:
        return DefaultBoard(self, Game)  # type: ignore[type-abstract]


def default_board(screen: Screen, game: type[Game] | None = None) -> DefaultBoard:
    """For the host, which tells it of turns and of the move that is pointed at.

    With a `game` it is made, before the screen's `setup`, which may use any attribute as it likes.
    """
    if game:
        screen._default_board = DefaultBoard(screen, game)
    return screen._default_board


def keeps_default(screen: Screen, method: str) -> bool:
    return getattr(type(screen), method) is getattr(Screen, method)
