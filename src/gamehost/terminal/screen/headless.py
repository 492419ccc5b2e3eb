"""Drawing a game's screen with no terminal, for `gamehost check` and for reports."""

from collections.abc import Iterator
from contextlib import suppress

from gamehost.core.errors import IllegalMove
from gamehost.core.replay import Replay
from gamehost.core.setup import Setup
from gamehost.core.table import Table
from gamehost.records.playback import Playback
from gamehost.terminal.model.messages import News, SeatNews, seat_info
from gamehost.terminal.model.replay_cursor import ReplayCursor
from gamehost.terminal.model.seat_feed import SeatFeed
from gamehost.terminal.screen.board import Board, board_rows
from gamehost.terminal.toolkit.canvas import Row, encodable, rows_of, text_of
from gamehost.terminal.toolkit.frame import Frame
from gamehost.terminal.toolkit.keys import legend, result_of
from gamehost.widgets import Page

_MODES = ((80, 24, "utf-8"), (40, 24, "ascii"))


def replay_pictures(
    playback: Playback, width: int, height: int
) -> Iterator[tuple[list[Row], list[str]]]:
    """At each stop of a replay with all cards up: the board, and the log's new entries."""
    cursor = ReplayCursor(playback, 0, reveal=True)
    while True:
        rows = cursor.feed.ask(lambda screen: board_rows(screen, width, height))
        yield rows, [entry.plain for entry in cursor.feed.log[cursor.feed.read :]]
        if cursor.is_at_end:
            return
        cursor.wind_to(cursor.stop + 1)


def render_screens(setup: Setup, moves: list[str], seat: int, every: int = 1) -> str:
    """All that `seat` is shown as `moves` are played: wide, narrow, revealed and plain.

    Every event reaches the screen. It is drawn, and each of its keys pressed, at the start, at
    the end and after every `every`th move. Whatever the screen raises is raised here.
    """
    replay = Replay(setup)
    table = replay.table
    source, all_cards = SeatNews(replay.loop, seat), SeatNews(replay.loop, seat, reveal=True)
    info, news = seat_info(setup, seat), source.take()
    own = SeatFeed(info, news, strict=True)
    plain = SeatFeed(info, news, plain=True, strict=True)
    revealed = SeatFeed(info, all_cards.take(), strict=True)
    shown = []
    for number in range(len(moves) + 1):
        if number:
            replay.loop.play(moves[number - 1])
            _add(source.take(), own, plain)
            _add(all_cards.take(), revealed)
        if number % every == 0 or number == len(moves):
            shown += _show(own, table) + _show(revealed, None)
            plain.catch_up()
            if table.turn == seat:
                plain.offer(table.legal)
            shown.append(plain.screen.summary())
    return "\n".join([*shown, *(entry.plain for entry in plain.log)])


def _add(news: list[News], *feeds: SeatFeed) -> None:
    for feed in feeds:
        feed.catch_up()
        feed.unseen.extend(news)


def _show(feed: SeatFeed, table: Table | None) -> list[str]:
    shown = []
    while feed.unseen:
        feed.advance()
        if feed.unseen:
            shown += _draw(feed)
    if table and table.turn == feed.seat:
        feed.offer(table.legal)
    shown += _draw(feed)
    for name in [name for key in feed.screen_keys() for name in key.names.split()]:
        for key in [key for key in feed.screen_keys() if name in key.names.split()][:1]:
            with suppress(IllegalMove):
                if isinstance(page := result_of(key, name), Page):
                    shown.append(text_of(rows_of(page.body, 80)))
    return shown + _draw(feed)[:1] if feed.screen.legal else shown


def _draw(feed: SeatFeed) -> list[str]:
    keys = legend(feed.screen_keys())
    frame = Frame(feed.info.name, Board(feed, attended=False).rows, keys=keys)
    return [encodable(text_of(frame.rows(*size)), encoding) for *size, encoding in _MODES]
