"""A person's games at a shared table, on the host's own terminal or on a guest's."""

from collections.abc import Callable
from contextlib import suppress
from weakref import WeakKeyDictionary

from gamehost.core.errors import UsageError
from gamehost.core.setup import only_guests
from gamehost.hosting.leaving import Leave
from gamehost.hosting.network import EVERYWHERE, LOOPBACK
from gamehost.hosting.shared_table import SharedTable
from gamehost.hosting.started_game import StartedGame
from gamehost.hosting.visit import COME_BACK, Farewell, Participant, Visit
from gamehost.terminal.frontend import Frontend
from gamehost.terminal.model.known_game import KnownGame
from gamehost.terminal.model.lobby import Lobby
from gamehost.terminal.model.menu import Menu, MenuEntry
from gamehost.terminal.model.phrases import result_words
from gamehost.terminal.model.settings import Settings
from gamehost.terminal.play_session import review_of, take_leave

_COME_AGAIN = "While the table is open, the same command joins the next game."
_SETTINGS: WeakKeyDictionary[SharedTable, dict[Participant, Settings]] = WeakKeyDictionary()
_WHERE = Menu(
    "Where is your friend?",
    "place",
    [
        MenuEntry("Here, or by a tunnel", "Only this computer can join", lambda: LOOPBACK, "here"),
        MenuEntry("On my network", "Whoever has a code can join", lambda: EVERYWHERE, "network"),
    ],
)


def guest_settings(table: SharedTable, who: Participant) -> Settings:
    """They last as long as the table, whatever the transport, and are never the host's."""
    fresh = Settings(lambda warning: None, is_stored=False)
    return _SETTINGS.setdefault(table, {}).setdefault(who, fresh)


def _play_games(frontend: Frontend, lobby: Lobby) -> None:
    """From the lobby to a game and back, until they leave or the last game is over."""
    visit, again = lobby.visit, True
    frontend.follow(visit)
    while again:
        frontend.wait_in(lobby)
        if (link := lobby.link()) is None or visit.is_over:
            raise Leave
        game = lobby.go_to(link, frontend.is_plain, frontend.settings.now.talk)
        review = review_of(frontend, link.started, visit.who.is_guest)
        review = review and lobby.presence.reviewing(visit.who)(review)
        again = frontend.play_at(lobby, game, review, link.is_last_game)
        lobby.presence.finish_with(visit.who, link, again)


def sit_as_guest(frontend: Frontend, table: SharedTable, visit: Visit) -> Farewell:
    """A guest's whole visit, by any transport."""
    lobby = Lobby(table, visit)
    with suppress(Leave, KeyboardInterrupt, BrokenPipeError):  # the second is a screen's Ctrl-C
        _play_games(frontend, lobby)
    if visit.who in table.presence.has_seen_all:
        return Farewell()
    game, (status, words) = lobby.last_game, visit.farewell
    ending = _ending(game) if game and not frontend.is_plain else []
    parting = _COME_AGAIN if game and game.outcome else COME_BACK
    return Farewell(status, "\n".join([*ending, words or parting]))


def _ending(game: KnownGame) -> list[str]:
    """If the game is over: what they had yet to be shown, and the result."""
    game.collect()
    if game.outcome is None:
        return []
    feed = game.first_feed()
    shown = len(feed.log)
    feed.catch_up()
    return [*(entry.plain for entry in feed.log[shown:]), result_words(feed, game.outcome)]


def play_with_guests(
    frontend: Frontend,
    first: StartedGame,
    make_table: Callable[[StartedGame, str | None], SharedTable],
    asks_where: bool,
) -> int:
    """The host plays like any other. Returns how many games were begun.

    `make_table` is given the host address that was chosen.
    """
    if only_guests(first.loop.setup.players):
        instead = "gamehost host --resume" if first.resumed_from else "gamehost host"
        raise UsageError(f"No seat at this table is yours. For guests alone, use `{instead}`.")
    host = None
    if asks_where:
        if (entry := frontend.choose(_WHERE)) is None:
            return 0
        host = str(entry.action())
    with make_table(first, host) as table:
        visit = Visit(next(who for who in table.presence.everyone if not who.is_guest))
        lobby = Lobby(table, visit)
        games = table.start()
        games.add_done_callback(lambda _: None if table.presence.is_closed else visit.end())
        try:
            with table.presence.visiting(visit):
                _play_games(frontend, lobby)
        except Leave:
            if games.done():
                games.result()
            raise
        finally:
            if lobby.last_game:
                take_leave(frontend, table.current, lobby.last_game)
            elif how := table.current.how_to_go_on():
                frontend.say(how)
    return table.presence.begun
