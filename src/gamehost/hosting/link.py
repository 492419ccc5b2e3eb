"""The line between a game and the people at one screen: messages one way, and moves the other."""

from collections.abc import Callable, Collection, Sequence

from gamehost.core.advice import Hint
from gamehost.core.errors import IllegalMove, NoHint
from gamehost.core.game_loop import GameLoop, Listener
from gamehost.core.hints import Hints
from gamehost.core.outcome import Outcome
from gamehost.core.parts import adviser_of
from gamehost.core.table import stop_events
from gamehost.hosting.news import Message, SeatNews, seat_info


class Link(Listener):
    """All that a screen knows of a game. With no seat, it watches seat 0 with all cards up.

    A request names the position that it is for by `moves_seen`, and is refused if that has gone.
    """

    # Only a table that several screens share has these.
    say: Callable[[int, str], None] | None = None  # it may raise `IllegalMove`
    away: Collection[int] = ()  # seats whose people have lost their connection
    has_past = True  # whether the messages that a new screen finds waiting are old ones
    _keeps_history = False  # of the messages that have been taken

    def __init__(
        self,
        loop: GameLoop,
        seats: Sequence[int] | None = None,
        hints: bool = True,
        is_guest: bool = False,
        wins: Sequence[int] = (),
    ) -> None:
        """`seats` are by default all the people's. `wins` are each seat's so far in a series."""
        if seats is None:
            seats = [seat for seat, player in enumerate(loop.setup.players) if not player.is_bot]
        self.wins = wins
        self.is_watching = not seats
        self.infos = [seat_info(loop.setup, seat, is_guest) for seat in seats or [0]]
        self.has_hints = hints and not self.is_watching and adviser_of(loop.setup.game) is not None
        self._loop = loop
        self._sources = {i.seat: SeatNews(loop, i.seat, self.is_watching) for i in self.infos}
        self.history: list[Message] = []
        self._taken = 0
        self._hints = Hints(loop.setup, loop.moves) if hints and seats else None
        stop_events(loop.table, seats)
        self._send_news()
        loop.listen(self)

    @property
    def deadline(self) -> float | None:
        """Of the move that is awaited, by `time.monotonic`."""
        return None

    def is_read_so_far(self) -> bool:
        """Whether the messages taken so far were read on an earlier screen."""
        return True

    def peek(self) -> Message | None:
        return self.history[self._taken] if self.has_message() else None

    def has_message(self) -> bool:
        return self._taken < len(self.history)

    def take(self) -> Message:
        message = self.history[self._taken]
        self._taken += 1
        if not (self._keeps_history or self.has_message()):
            self.history, self._taken = [], 0
        return message

    def wait(self, seconds: float | None = None) -> None:
        """Until there is a message. A bot that moves in this thread may overrun `seconds`."""
        if not self.has_message():
            self._loop.step()

    def play(self, text: str, moves_seen: int) -> None:
        """A person's move. Where every move is `guess <word>`, the word alone will do."""
        loop = self._loop
        self._check_asked(moves_seen)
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

    def send(self, message: Message) -> None:
        self.history.append(message)

    def moved(self, seat: int, move: str, say: str | None) -> None:
        self._send_news()

    def finished(self, outcome: Outcome) -> None:
        self.send(outcome)

    def _is_asked(self, moves_seen: int) -> bool:
        return moves_seen == self._loop.move_count and self._loop.table.turn in self._sources

    def _check_asked(self, moves_seen: int) -> None:
        if not self._is_asked(moves_seen):
            raise IllegalMove("That came too late: the game has gone on.")

    def _send_news(self) -> None:
        self.send({seat: source.take() for seat, source in self._sources.items()})
