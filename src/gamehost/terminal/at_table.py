"""A person's games at a shared table, on the host's own terminal or on a guest's."""

from contextlib import suppress
from weakref import WeakKeyDictionary

from gamehost.hosting.leaving import Leave
from gamehost.hosting.shared_table import SharedTable
from gamehost.hosting.visit import COME_BACK, Farewell, Participant, Visit
from gamehost.terminal.frontend import Frontend, live_game
from gamehost.terminal.model.live_game import LiveGame
from gamehost.terminal.model.lobby import Lobby
from gamehost.terminal.model.phrases import result_words
from gamehost.terminal.model.settings import Settings
from gamehost.terminal.play_session import review_of

_COME_AGAIN = "While the table is open, the same command joins the next game."
_SETTINGS: WeakKeyDictionary[SharedTable, dict[Participant, Settings]] = WeakKeyDictionary()


def guest_settings(table: SharedTable, visit: Visit) -> Settings:
    """They last as long as the table, whatever the transport, and are never the host's."""
    fresh = Settings(lambda warning: None, is_stored=False)
    return _SETTINGS.setdefault(table, {}).setdefault(visit.who, fresh)


class PersonAtTable:
    """Goes from the lobby to a game and back, until they leave or the last game is over."""

    def __init__(self, frontend: Frontend, lobby: Lobby) -> None:
        self.game: LiveGame | None = None  # the latest
        self._frontend = frontend
        self._lobby = lobby

    def run(self) -> None:
        frontend, lobby = self._frontend, self._lobby
        frontend.follow(lobby.visit)
        again = True
        while again:
            frontend.wait_in(lobby)
            link = lobby.link()
            if link is None or lobby.visit.is_over:
                raise Leave
            self.game = live_game(frontend, link)
            review = review_of(frontend, link.started, lobby.visit.who.is_guest)
            review = review and lobby.presence.reviewing(lobby.visit.who)(review)
            again = frontend.play_at(lobby, self.game, review, link.is_last_game)
            lobby.presence.finish_with(lobby.visit.who, link, again)


def sit_as_guest(frontend: Frontend, table: SharedTable, visit: Visit) -> Farewell:
    """A guest's whole visit, by any transport."""
    person = PersonAtTable(frontend, Lobby(table, visit))
    with suppress(Leave, KeyboardInterrupt, BrokenPipeError):  # the second is a screen's Ctrl-C
        person.run()
    if visit.who in table.presence.has_seen_all:
        return Farewell()
    game, (status, words) = person.game, visit.farewell
    ending = _ending(game) if game and not frontend.is_plain else []
    parting = _COME_AGAIN if game and game.outcome else COME_BACK
    return Farewell(status, "\n".join([*ending, words or parting]))


def _ending(game: LiveGame) -> list[str]:
    """If the game is over: what they had yet to be shown, and the result."""
    game.collect()
    if game.outcome is None:
        return []
    feed = game.first_feed()
    shown = len(feed.log)
    feed.catch_up()
    return [*(entry.plain for entry in feed.log[shown:]), result_words(feed, game.outcome)]
