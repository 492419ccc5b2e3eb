"""Trying a game's screen in every mode, with no terminal. `gamehost check` uses this."""

from contextlib import suppress

from gamehost.core.errors import IllegalMove
from gamehost.core.setup import Setup
from gamehost.core.table import Table
from gamehost.terminal.board import Board
from gamehost.terminal.canvas import encodable, rows_of, text_of
from gamehost.terminal.follower import Follower, News, news_for
from gamehost.terminal.frame import Frame
from gamehost.terminal.keys import legend, result_of, screen_keys
from gamehost.widgets import Page

_MODES = ((80, 24, "utf-8"), (40, 24, "ascii"))


def render_screens(setup: Setup, moves: list[str], seat: int, every: int = 1) -> str:
    """All that `seat` is shown as `moves` are played: wide, narrow, revealed and plain.

    Every event reaches the screen. It is drawn, and each of its keys pressed, at the start, at
    the end and after every `every`th move. Whatever the screen raises is raised here.
    """
    table = setup.table(onlooker=True)
    news = news_for(table, seat)
    own = Follower(setup, seat, news, strict=True)
    plain = Follower(setup, seat, news, plain=True, strict=True)
    revealed = Follower(setup, seat, news_for(table, seat, reveal=True), strict=True)
    shown = []
    for number in range(len(moves) + 1):
        if number:
            table.play(moves[number - 1])
            news = news_for(table, seat)
            _add(news, own, plain)
            _add(news_for(table, seat, reveal=True), revealed)
        if number % every == 0 or number == len(moves):
            shown += _show(own, table) + _show(revealed, None)
            plain.catch_up()
            if table.turn == seat:
                plain.offer(table.legal)
            shown.append(plain.screen.summary())
    return "\n".join([*shown, *(entry.plain for entry in plain.log)])


def _add(news: list[News], *followers: Follower) -> None:
    for follower in followers:
        follower.catch_up()
        follower.unseen.extend(news)


def _show(follower: Follower, table: Table | None) -> list[str]:
    shown = []
    while follower.unseen:
        follower.advance()
        if follower.unseen:
            shown += _draw(follower)
    if table and table.turn == follower.seat:
        follower.offer(table.legal)
    shown += _draw(follower)
    for name in [name for key in screen_keys(follower) for name in key.names.split()]:
        for key in [key for key in screen_keys(follower) if name in key.names.split()][:1]:
            with suppress(IllegalMove):
                if isinstance(page := result_of(key, name), Page):
                    shown.append(text_of(rows_of(page.body, 80)))
    return shown + _draw(follower)[:1] if follower.screen.legal else shown


def _draw(follower: Follower) -> list[str]:
    keys = legend(screen_keys(follower))
    frame = Frame(follower.setup.name, Board(follower, attended=False).rows, keys=keys)
    return [encodable(text_of(frame.rows(*size)), encoding) for *size, encoding in _MODES]
