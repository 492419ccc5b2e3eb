"""A game in progress, and the people who follow it."""

from collections.abc import Mapping
from typing import Any

from gamehost.core.errors import IllegalMove
from gamehost.core.game_loop import GameLoop
from gamehost.core.outcome import FaultKind
from gamehost.core.setup import Setup
from gamehost.core.table import Table
from gamehost.records.format import MoveLine
from gamehost.records.playback import Playback
from gamehost.terminal.model.seat_feed import FaultNews, News, Position, SeatFeed, news_for


def people_in(setup: Setup) -> list[int]:
    return [seat for seat, player in enumerate(setup.players) if not player.is_bot]


class Audience:
    """A feed for each person. A game among bots has one, who sees all the cards."""

    def __init__(self, setup: Setup, table: Table, plain: bool, talk: bool) -> None:
        self.is_watching = not people_in(setup)
        self.has_secrets = False  # whether two people have ever been told different things
        self._seats = people_in(setup) or [0]
        self._table = table
        self.feeds = {
            seat: SeatFeed(setup, seat, news, plain=plain, talk=talk)
            for seat, news in self._news().items()
        }

    def collect(self) -> None:
        for seat, news in self._news().items():
            self.feeds[seat].unseen.extend(news)

    def tell_fault(self, seat: int, fault: FaultKind) -> None:
        for feed in self.feeds.values():
            feed.unseen.append(FaultNews(seat=seat, fault=fault))

    def relive(self, playback: Playback) -> None:
        """Follow a record to its end, as if all of it had been read at the time."""
        for line in playback.steps():
            if isinstance(line, MoveLine):
                for feed in self.feeds.values():
                    feed.catch_up()
                    feed.mark_read()
                self.collect()

    def _news(self) -> dict[int, list[News]]:
        news = {seat: news_for(self._table, seat, self.is_watching) for seat in self._seats}
        first, *others = self._seats
        self.has_secrets |= any(_differ(news[first], news[seat]) for seat in others)
        return news


class LiveGame:
    def __init__(self, loop: GameLoop, audience: Audience) -> None:
        self.loop = loop
        self.setup = loop.setup
        self.table = loop.table
        self.audience = audience

    def first_feed(self) -> SeatFeed:
        feeds = self.audience.feeds
        return feeds.get(self.table.turn or 0) or next(iter(feeds.values()))

    def person_to_move(self) -> SeatFeed | None:
        if self.audience.is_watching or self.table.turn is None:
            return None
        return self.audience.feeds.get(self.table.turn)

    def step(self) -> None:
        before = self.loop.faults.copy()
        self.loop.step()
        for seat, fault in enumerate(self.loop.faults):
            if fault and not before[seat]:
                self.audience.tell_fault(seat, fault)
        self.audience.collect()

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
        self.audience.collect()


def _differ(news: list[News], others: list[News]) -> bool:
    return news[:-1] != others[:-1] or _view(news) != _view(others)


def _view(news: list[News]) -> Mapping[str, Any]:
    """A field that only says whose view it is makes no secret."""
    assert isinstance(news[-1], Position)
    return {name: value for name, value in news[-1].view.items() if name not in ("seat", "you")}
