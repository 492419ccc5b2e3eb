"""A game in progress, and the people who follow it."""

from collections.abc import Mapping
from typing import Any

from gamehost.core.errors import IllegalMove
from gamehost.core.game_loop import GameLoop, Listener
from gamehost.core.hints import Hints
from gamehost.core.setup import Setup
from gamehost.core.table import stop_events
from gamehost.core.turns import Hint
from gamehost.terminal.model.seat_feed import (
    News,
    Position,
    SeatFeed,
    SeatNews,
)


def people_in(setup: Setup) -> list[int]:
    return [seat for seat, player in enumerate(setup.players) if not player.is_bot]


class Audience(Listener):
    """A feed for each person. A game among bots has one, which sees all the cards."""

    def __init__(self, loop: GameLoop, plain: bool, talk: bool) -> None:
        people = people_in(loop.setup)
        self.is_watching = not people
        self.has_secrets = False  # whether two people have ever been told different things
        self.is_reliving = False  # whether the news is old, and was read at the time
        self._sources = {seat: SeatNews(loop, seat, self.is_watching) for seat in people or [0]}
        stop_events(loop.table, people)
        self.feeds = {
            seat: SeatFeed(loop.setup, seat, news, plain=plain, talk=talk)
            for seat, news in self._news().items()
        }
        loop.listen(self)

    def moved(self, seat: int, move: str, say: str | None) -> None:
        for person, news in self._news().items():
            feed = self.feeds[person]
            if self.is_reliving:
                feed.catch_up()
                feed.mark_read()
            feed.unseen.extend(news)

    def _news(self) -> dict[int, list[News]]:
        news = {seat: source.take() for seat, source in self._sources.items()}
        first, *others = news.values()
        self.has_secrets |= any(_differ(first, other) for other in others)
        return news


class LiveGame:
    """What the terminal needs of a game. Make it before the first move, live or replayed."""

    def __init__(self, loop: GameLoop, plain: bool, talk: bool) -> None:
        self.loop = loop
        self.setup = loop.setup
        self.table = loop.table
        self.audience = Audience(loop, plain, talk)
        self._hints = Hints(loop.setup)
        if not self.audience.is_watching:
            loop.listen(self._hints)

    def first_feed(self) -> SeatFeed:
        feeds = self.audience.feeds
        return feeds.get(self.table.turn or 0) or next(iter(feeds.values()))

    def person_to_move(self) -> SeatFeed | None:
        if self.audience.is_watching or self.table.turn is None:
            return None
        return self.audience.feeds.get(self.table.turn)

    def step(self) -> None:
        self.loop.step()

    def hint(self) -> Hint:
        return self._hints.hint(self.table.turn or 0)

    def play(self, text: str) -> None:
        """Where every move is `guess <word>`, the word alone will do."""
        forms = self.table.forms()
        verb, blank, _ = forms[0].partition("<") if len(forms) == 1 else ("", "", "")
        try:
            self.loop.play(text)
        except IllegalMove:
            if not (verb and blank) or text.lower().split()[:1] == verb.lower().split()[:1]:
                raise
            self.loop.play(verb + text)


def _differ(news: list[News], others: list[News]) -> bool:
    return news[:-1] != others[:-1] or _view(news) != _view(others)


def _view(news: list[News]) -> Mapping[str, Any]:
    """A field that only says whose view it is makes no secret."""
    assert isinstance(news[-1], Position)
    return {name: value for name, value in news[-1].view.items() if name not in ("seat", "you")}
