"""A game in progress, as the people at one terminal know it."""

from collections.abc import Callable, Mapping
from typing import Any

from gamehost.core.advice import Hint
from gamehost.core.outcome import Outcome
from gamehost.hosting.link import Link
from gamehost.hosting.news import News, Position, Talk
from gamehost.hosting.series import series_words, wins_after
from gamehost.terminal.model.seat_feed import SeatFeed
from gamehost.widgets.shapes import OWN_SEAT_FIELDS

OpenReview = Callable[[int], None]  # opens the review of a finished game, for a seat


class KnownGame:
    """A feed for each of a link's seats. It knows only what the link's messages have said."""

    def __init__(
        self,
        link: Link,
        plain: bool,
        talk: bool = True,
        strict: bool = False,
        label: str = "",
        is_practice: bool = False,
    ) -> None:
        """A `label`, such as "practice", follows the title."""
        self.link = link
        infos = [
            info._replace(
                title=f"{info.title} ({label})" if label else info.title,
                is_saved=info.is_saved and not is_practice,
                is_practice=is_practice,
            )
            for info in link.infos
        ]
        self.info = infos[0]
        self.has_secrets = False  # whether two people have ever been told different things
        self.has_played = False
        self.outcome: Outcome | None = None
        self.feeds: dict[int, SeatFeed] = {}
        self._moves_seen = 0
        self._has_talk = False
        opening = link.take()
        assert isinstance(opening, dict)
        for info in infos:
            self.feeds[info.seat] = SeatFeed(
                info, opening[info.seat], plain=plain, talk=talk, strict=strict
            )
        self._compare(opening)
        if series := self.series():
            for feed in self.feeds.values():
                feed.note(series)
        if link.has_past:
            self._take_past()
            self._has_talk = False

    @property
    def position(self) -> Position:
        """The latest, and that of the seat to move if it is one of ours."""
        ours = list(self._positions.values())
        return next((position for position in ours if position.legal), ours[0])

    def series(self) -> str:
        """Its score, with this game once it is over. The first game is no series yet."""
        wins, feed = self.link.wins, self.first_feed()
        if wins and self.outcome:
            wins = wins_after(wins, self.outcome, self.info.game)
        return series_words([feed.name(seat) for seat in range(len(wins))], wins)

    def was_spoken_to(self) -> bool:
        """Whether someone elsewhere has talked since this was last asked."""
        has_talk, self._has_talk = self._has_talk, False
        return has_talk

    def first_feed(self) -> SeatFeed:
        return self.feeds.get(self.position.turn or 0) or self.feeds[self.info.seat]

    def person_to_move(self) -> SeatFeed | None:
        position = self.position
        return self.feeds[position.turn or 0] if position.legal else None

    def collect_move(self) -> None:
        """Take in one move, and after the last one wait for the result.

        So what is shown does not depend on how far another thread has got with the game.
        """
        if self.has_news():
            self._take()
        while self.outcome is None and (
            self.position.turn is None or isinstance(self.link.peek(), Outcome)
        ):
            self.link.wait()
            if self.has_news():
                self._take()

    def collect(self) -> None:
        """Take in all the waiting messages."""
        while self.has_news():
            self._take()

    def has_news(self) -> bool:
        """Whether the game has gone on. A line for the log interrupts nobody, and goes in now."""
        while isinstance(message := self.link.peek(), Talk | str):
            self._take()
        return message is not None

    def play(self, text: str) -> None:
        self.link.play(text, self._moves_seen)
        self.has_played = True

    def hint(self) -> Hint:
        return self.link.hint(self._moves_seen)

    def _take_past(self) -> None:
        """It goes by without its pauses. What came after the last move that was read is new."""
        while self.has_news():
            if isinstance(self.link.peek(), dict):
                for feed in self.feeds.values():
                    feed.catch_up()
                    if self.link.is_read_so_far():
                        feed.mark_read()
            self._take()
        if self.link.say and len(self.feeds) == 1:  # others may be waiting
            self.first_feed().catch_up()

    def _take(self) -> None:
        message = self.link.take()
        if isinstance(message, Outcome):
            self.outcome = message
        elif isinstance(message, dict):
            self._moves_seen += 1
            self._compare(message)
        elif isinstance(message, Talk):
            self._has_talk |= message.seat not in self.feeds
        for feed in self.feeds.values():
            feed.receive(message)

    def _compare(self, news: Mapping[int, list[News]]) -> None:
        self._positions = {
            seat: told[-1] for seat, told in news.items() if isinstance(told[-1], Position)
        }
        first, *others = [(news[seat][:-1], _shared(at)) for seat, at in self._positions.items()]
        self.has_secrets |= any(other != first for other in others)


def _shared(position: Position) -> Mapping[str, Any]:
    """A field that only says whose view it is makes no secret."""
    return {name: value for name, value in position.view.items() if name not in OWN_SEAT_FIELDS}
