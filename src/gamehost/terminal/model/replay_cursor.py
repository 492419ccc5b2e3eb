"""A recorded game as one seat saw it, to be wound back and forth."""

from gamehost.hosting.news import Answers, Position, SeatNews, seat_info
from gamehost.records.playback import Playback
from gamehost.terminal.model.phrases import result_words
from gamehost.terminal.model.seat_feed import SeatFeed
from gamehost.widgets import WAIT

_LOGGED_STOPS = 300


class ReplayCursor:
    """It stops after each move, and wherever play would have waited for Enter."""

    def __init__(
        self, opened: Playback, seat: int, reveal: bool, plain: bool = False, answers: Answers = ()
    ) -> None:
        self.seat = seat
        self.reveal = reveal
        self.playback = playback = Playback(opened.record, opened.setup.game)
        self.answers = answers
        self.talk = True
        self._plain = plain
        source = SeatNews(playback.loop, seat, reveal, answers)
        playback.verify()
        self._news = source.take()
        self._rewind()

    @property
    def is_at_end(self) -> bool:
        return not self.feed.unseen

    def wind_to(self, stop: int) -> None:
        """A screen only runs forwards, so going back starts afresh, and logs just the last part."""
        if stop < self.stop:
            self._rewind()
            self.feed.is_logging = False
            while self.stop < stop - _LOGGED_STOPS:
                self._next()
            self.feed.is_logging = True
        while self.stop < max(stop, 0) and not self.is_at_end:
            self._next()

    def wind_to_move(self, move: int) -> None:
        while self.move < move and not self.is_at_end:
            self._next()

    def ending(self) -> str:
        outcome = self.playback.outcome
        return result_words(self.feed, outcome) if outcome else "The record ends here."

    def _rewind(self) -> None:
        self.feed = SeatFeed(
            seat_info(self.playback.setup, self.seat), self._news, plain=self._plain
        )
        self.stop = self.move = -1
        self._next()

    def _next(self) -> None:
        feed = self.feed
        feed.mark_read()
        feed.talk = self.talk
        self.stop += 1
        done = len(self._news) - len(feed.unseen)
        self.move += done == 0 or isinstance(self._news[done - 1], Position)
        while feed.unseen:
            pause = feed.advance()
            last = self._news[len(self._news) - len(feed.unseen) - 1]
            if pause == WAIT or isinstance(last, Position):
                break
