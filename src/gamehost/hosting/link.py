"""The line between a game's loop and one terminal: messages one way, and moves the other."""

from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Future
from threading import Event as Flag
from typing import Any, NamedTuple, TypeVar

from gamehost.core.errors import IllegalMove, NoHint
from gamehost.core.game_loop import GameLoop, Listener
from gamehost.core.hints import Hints
from gamehost.core.outcome import Outcome
from gamehost.core.parts import adviser_of
from gamehost.core.setup import Setup
from gamehost.core.table import stop_events
from gamehost.core.turns import Hint
from gamehost.hosting.leaving import Leave
from gamehost.hosting.news import News, SeatNews, seat_info

T = TypeVar("T")


class Talk(NamedTuple):
    """What a person typed to the table."""

    seat: int
    text: str


# The news of one move for each of the terminal's seats, the result, or a line for the log.
Message = dict[int, list[News]] | Outcome | Talk | str


def people_in(setup: Setup) -> list[int]:
    return [seat for seat, player in enumerate(setup.players) if not player.is_bot]


class Link(Listener):
    """For a terminal in the loop's own thread, whose screen lets the bots move by `step`.

    Make it before the first move. With no `seats`, it watches seat 0 with all cards up.
    """

    runs_bots = True

    def __init__(
        self, loop: GameLoop, seats: Sequence[int], hints: bool = True, is_guest: bool = False
    ) -> None:
        self.is_watching = not seats
        self.infos = [seat_info(loop.setup, seat, is_guest) for seat in seats or [0]]
        self.has_hints = hints and not self.is_watching and adviser_of(loop.setup.game) is not None
        self.on_message: Callable[[], object] = lambda: None  # called in the sender's thread
        # For whoever holds the loop to set, at a table of several terminals.
        self.say: Callable[[int, str], None] | None = None  # it may raise `IllegalMove`
        self.away: Collection[int] = ()  # seats whose people have lost their connection
        self.deadline: float | None = None  # of the move that is awaited, by `time.monotonic`
        self._loop = loop
        self._sources = {i.seat: SeatNews(loop, i.seat, self.is_watching) for i in self.infos}
        self._messages: list[Message] = []
        self._hints = Hints(loop.setup) if hints and seats else None
        stop_events(loop.table, seats)
        self._send_news()
        if self._hints:
            loop.listen(self._hints)
        loop.listen(self)

    def moved(self, seat: int, move: str, say: str | None) -> None:
        self._send_news()

    def finished(self, outcome: Outcome) -> None:
        self.send(outcome)

    def send(self, message: Message) -> None:
        self._messages.append(message)
        self.on_message()

    def peek(self) -> Message | None:
        return self._messages[0] if self._messages else None

    def take(self) -> Message:
        return self._messages.pop(0)

    def step(self) -> None:
        """Return when there is another message."""
        self._loop.step()

    def play(self, text: str, moves_seen: int) -> None:
        """Where every move is `guess <word>`, the word alone will do."""
        loop = self._loop
        if not self._is_asked(moves_seen):
            raise IllegalMove("That came too late: the game has gone on.")
        forms = loop.table.forms()
        verb, blank, _ = forms[0].partition("<") if len(forms) == 1 else ("", "", "")
        try:
            loop.play(text)
        except IllegalMove:
            if not (verb and blank) or text.lower().split()[:1] == verb.lower().split()[:1]:
                raise
            loop.play(verb + text)

    def hint(self, moves_seen: int) -> Hint:
        if self._hints is None:
            raise NoHint("Hints are off at this table.")
        if not self._is_asked(moves_seen):
            raise NoHint("Hints come when it is your move.")
        return self._hints.hint(self._loop.table.turn or 0)

    def _is_asked(self, moves_seen: int) -> bool:
        return moves_seen == self._loop.move_count and self._loop.table.turn in self._sources

    def _send_news(self) -> None:
        self.send({seat: source.take() for seat, source in self._sources.items()})


class ThreadedLink(Link):
    """For a terminal in a thread of its own. Whoever holds the loop lets the bots move.

    `submit` calls a function while nothing else has the loop, and gives its future. All messages
    are kept, so that after `rewind` a new screen can be told the whole game.
    """

    runs_bots = False

    def __init__(
        self,
        loop: GameLoop,
        seats: Sequence[int],
        submit: Callable[[Callable[[], Any]], Future[Any]],
        hints: bool = True,
        is_guest: bool = True,
    ) -> None:
        self._submit = submit
        self._changed = Flag()
        self._taken = 0
        self._is_hung_up = False
        super().__init__(loop, seats, hints, is_guest)

    def rewind(self) -> None:
        """Call it once the last screen's thread has ended."""
        self._taken, self._is_hung_up = 0, False

    def hang_up(self) -> None:
        """Make a screen that waits in `step` leave. Any thread may call it."""
        self._is_hung_up = True
        self._changed.set()

    def send(self, message: Message) -> None:
        super().send(message)
        self._changed.set()

    def peek(self) -> Message | None:
        return self._messages[self._taken] if self._taken < len(self._messages) else None

    def take(self) -> Message:
        self._taken += 1
        return self._messages[self._taken - 1]

    def step(self) -> None:
        while self.peek() is None:
            if self._is_hung_up:
                raise Leave
            self.wait()

    def wait(self, seconds: float | None = None) -> None:
        """Until there is a message, the link is hung up, or that time has passed."""
        self._changed.clear()
        if self.peek() is None and not self._is_hung_up:
            self._changed.wait(seconds)

    def play(self, text: str, moves_seen: int) -> None:
        self._call(lambda: Link.play(self, text, moves_seen))

    def hint(self, moves_seen: int) -> Hint:
        return self._call(lambda: Link.hint(self, moves_seen))

    def _call(self, request: Callable[[], T]) -> T:
        answer: T = self._submit(request).result()
        return answer
