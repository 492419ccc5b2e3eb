"""The contract between a game's rules and the host."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from gamehost.core.events import Event as Event
from gamehost.core.events import EventLog
from gamehost.core.luck import Luck
from gamehost.core.options import Options as BaseOptions
from gamehost.core.text import printable

View = Mapping[str, Any]


class Game(ABC):
    """The rules of a game, and the state of one game in progress.

    Write `setup`, `legal`, `play`, `view` and `scores`; all the rest is optional. The subclass's
    docstring is the text of the rules, and its first line the summary.
    """

    api_version: ClassVar[int] = 1
    rules_version: ClassVar[int] = 1  # raise it when old records would replay differently
    min_players: ClassVar[int] = 2
    max_players: ClassVar[int] = 2
    default_players: ClassVar[int | None] = None  # None: the least
    cooperative: ClassVar[bool] = False
    title: ClassVar[str] = ""  # for people, if the game's name will not do
    rules: ClassVar[str] = ""  # the text of the rules, if too long for the docstring
    Options: ClassVar[type[BaseOptions]] = BaseOptions

    # A bot, adviser or screen may be given as "module:name", to be imported only when needed.
    bots: ClassVar[Mapping[str, Any]] = {}
    default_bot: ClassVar[str] = "random"
    adviser: ClassVar[Any] = None
    screen: ClassVar[Any] = None

    # TypedDicts that describe the view and the events, for `gamehost schema`.
    view_type: ClassVar[Any] = None
    event_types: ClassVar[Sequence[Any]] = ()

    # The newer members. They do not exist at run time, where they would hide an older game's
    # own members of those names: `core.parts` looks them up.
    if TYPE_CHECKING:
        perfect_information: ClassVar[bool]  # True: no secrets, so a copy will do for `imagine`
        round_event: ClassVar[str]  # the type of event before which `imagine` needs no events
        short_options: ClassVar[Mapping[str, Any]]  # for the daily game and for drills
        encoding: ClassVar[Any]  # a gamehost.rl.Encoding subclass, or "module:name"
        low_wins: ClassVar[bool]  # True: scores are penalties, and the lowest wins
        playout_bot: ClassVar[str]  # one of `bots`, and quick: it plays `search`'s imagined games
        subclass_api_version: ClassVar[int]  # of subclasses that state no `api_version`

        def estimate(self) -> Sequence[float]:
            """Each seat's expected final score, from the whole state. It draws no luck."""

        def teams(self) -> Sequence[Sequence[int]]:
            """The seats of each side. They depend on the seats and options alone."""

    def __init__(self, seats: int, options: Any, luck: Luck, log: EventLog) -> None:
        """The host's to call. A game starts itself in `setup`."""
        self.seats = seats
        self.options = options
        self.luck = luck
        # The seat to move; None ends the game. Typed Any, since rules only ever see an int.
        self.turn: Any = 0
        self.__log = log

    @abstractmethod
    def setup(self) -> None:
        """Lay out a new game."""

    @abstractmethod
    def legal(self) -> Iterable[str]:
        """The moves of the seat to move, each once, the most passive first. Never empty."""

    @abstractmethod
    def play(self, move: str) -> None:
        """Make a move that the host has checked, and set `turn`."""

    @abstractmethod
    def view(self, seat: int) -> View:
        """What `seat` may know now, as JSON data that shares nothing mutable with the game."""

    @abstractmethod
    def scores(self) -> Sequence[float]:
        """Each seat's score, higher being better unless `low_wins`. It may be asked at any time."""

    def announce(self, event: Event, to: int | Iterable[int] | None = None) -> None:
        """Tell every seat, or only `to`, what happened: JSON data with a `type`."""
        if to is None:
            for events in self.__log.public:
                events.append(event)
            return
        if isinstance(to, int):
            readers = self.__log.private[to]
        else:  # numpy's int is no int
            readers = self.__log.readers(to if isinstance(to, Iterable) else [to])
        for events in readers:
            events.append(event)

    def interpret(self, text: str) -> str | None:
        """The canonical move for `text`, which is not in `legal`. Must change nothing.

        Raise `IllegalMove` to say why it is refused, or return None for the host's own refusal.
        """
        return None

    def forms(self) -> Sequence[str]:
        """Patterns such as `guess <word>`, if `legal` lists only some of the moves now.

        Whatever `interpret` then returns is played.
        """
        return ()

    def imagine(self, seat: int, view: View, *events: Any, **_: Any) -> None:
        """Make this newly set-up game fit `view`, filling in what is hidden from `self.luck`.

        In API 2 it may take a third parameter, for the events that the seat has been told.
        """
        raise NotImplementedError("this game has no imagine() method")

    def endless(self) -> bool:
        """Whether only leaving ends this game, so that its scores count as they stand."""
        return False


def default_seats(game: type[Game]) -> int:
    return game.default_players or game.min_players


def title_of(name: str, game: type[Game]) -> str:
    return printable(str(game.title or name.replace("-", " ").capitalize()))


def summary(game: type[Game]) -> str:
    return (game.__doc__ or game.rules).strip().partition("\n")[0]


def rules_text(game: type[Game]) -> str:
    from inspect import cleandoc

    text = game.rules or game.__doc__
    for base in game.__mro__:
        if vars(base).get("rules"):
            break
        if base.__doc__ and vars(base).get("api_version", 1) >= 3:  # it beats a parent's `rules`
            text = game.__doc__ or base.__doc__
            break
    return cleandoc(text or "This game comes with no text of its rules.")
