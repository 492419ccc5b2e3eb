"""What a person knows of a shared table while they have no game."""

from gamehost.hosting.news import seat_info
from gamehost.hosting.series import series_words
from gamehost.hosting.shared_link import SharedLink
from gamehost.hosting.shared_table import SharedTable
from gamehost.hosting.visit import Visit
from gamehost.terminal.model.known_game import KnownGame


class Lobby:
    """Only the host's own terminal has the `invitations`."""

    def __init__(self, table: SharedTable, visit: Visit) -> None:
        self.presence, self.visit = table.presence, visit
        self.info = seat_info(table.current.loop.setup, visit.who.seats[0], visit.who.is_guest)
        self.invitations = None if visit.who.is_guest else table.invitations
        self.notes = self.invitations.lines() if self.invitations else []
        self.last_game: KnownGame | None = None
        self._table = table
        self._names = [player.name for player in self.info.players]

    def go_to(self, link: SharedLink, plain: bool, talk: bool) -> KnownGame:
        self.last_game = KnownGame(link, plain, talk)
        return self.last_game

    def link(self) -> SharedLink | None:
        return self.presence.links.get(self.visit.who)

    def is_done(self) -> bool:
        return self.link() is not None or self.visit.is_over

    def status(self) -> str:
        names = [who.name for who in self.presence.awaited()]
        return f"Waiting for {' and '.join(names)}" if names else ""

    def series(self) -> str:
        return series_words(self._names, self._table.terms.wins)

    def talk(self) -> list[str]:
        """What has been said since they came to wait."""
        heard = self.presence.heard[self.visit.who]
        return [f'{self._names[seat]} said: "{text}"' for seat, text in heard]

    def say(self, text: str) -> None:
        self.presence.say(self.visit.who.seats[0], text)
