"""What a person knows of a shared table while they have no game."""

from gamehost.hosting.invitations import Invitations
from gamehost.hosting.shared_link import SharedLink
from gamehost.hosting.shared_table import SharedTable
from gamehost.hosting.visit import Visit


class Lobby:
    """Only the host's own terminal has the `invitations`."""

    def __init__(
        self, table: SharedTable, visit: Visit, invitations: Invitations | None = None
    ) -> None:
        self.presence, self.title, self.game = table.presence, table.title, table.game
        self.visit = visit
        self.invitations = invitations
        self.notes = invitations.lines() if invitations else []

    def link(self) -> SharedLink | None:
        return self.presence.links.get(self.visit.who)

    def is_done(self) -> bool:
        return self.link() is not None or self.visit.is_over

    def status(self) -> str:
        names = [who.name for who in self.presence.awaited()]
        return f"Waiting for {' and '.join(names)}" if names else ""
