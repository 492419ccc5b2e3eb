"""Seeing one connection through, from its seat to its goodbye."""

from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from gamehost.core.errors import PLUGIN_FAILURES, describe
from gamehost.core.setup import Setup
from gamehost.ssh.at_terminal import PersonAtTable
from gamehost.ssh.connection import Connection
from gamehost.ssh.lobby import Lobby
from gamehost.ssh.protocol_guest import ProtocolGuest
from gamehost.ssh.room import Room, Visit
from gamehost.ssh.terminal_guest import guest_frontend
from gamehost.terminal.model.phrases import result_words
from gamehost.terminal.toolkit.leaving import Leave

_COME_BACK = "Your seat is kept. The same command brings you back."


class Reception:
    """Gives each new connection a thread. Of the setup it keeps only which game it is."""

    def __init__(self, room: Room, setup: Setup, warn: Callable[[str], None]) -> None:
        self._room = room
        self._name, self._title, self._game = setup.name, setup.title, setup.game
        self._warn = warn

    def welcome(self, seat: int, connection: Connection) -> None:
        visit = Visit(next(place for place in self._room.places if seat in place.seats))
        visit.on_end, connection.on_close = connection.stop_waiting, visit.end
        Thread(target=self._attend, args=(connection, visit), daemon=True).start()

    def _attend(self, connection: Connection, visit: Visit) -> None:
        """The goodbye is sent before the place is given up, since the host may then exit."""
        with suppress(Leave), self._room.visiting(visit):
            return connection.finish(*self._stay(connection, visit))
        return connection.finish(1, visit.reason or "The table has closed.")

    def _stay(self, connection: Connection, visit: Visit) -> tuple[int, str]:
        """The exit status and last words for the guest."""
        try:
            if connection.term is None:
                ProtocolGuest(connection, self._room, visit, self._name, self._game).run()
                return 0, ""
            return 0, self._at_terminal(connection, visit)
        except (Leave, KeyboardInterrupt, BrokenPipeError):
            if visit.reason:
                return 1, visit.reason
            return 0, "" if connection.term is None or self._room.is_closed else _COME_BACK
        except PLUGIN_FAILURES as error:  # its words may hold a path, so only the host has them
            self._warn(f"{visit.place.name}'s connection failed: {describe(error)}")
            return 1, f"Something failed at the host. {_COME_BACK}"

    def _at_terminal(self, connection: Connection, visit: Visit) -> str:
        with guest_frontend(connection, visit) as frontend:
            person = PersonAtTable(frontend, Lobby(self._room, visit, self._title, self._game))
            person.run()
        game = person.game
        if frontend.is_plain or visit.place.has_seen_all or not (game and game.outcome):
            return ""
        return result_words(game.first_feed(), game.outcome)
