"""Seeing one connection through, from its seat to its goodbye."""

from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from gamehost.core.errors import PLUGIN_FAILURES, describe
from gamehost.core.setup import Setup
from gamehost.hosting.leaving import Leave
from gamehost.ssh.at_terminal import PersonAtTable
from gamehost.ssh.connection import Connection
from gamehost.ssh.lobby import Lobby
from gamehost.ssh.place import Farewell, Visit
from gamehost.ssh.protocol_guest import ProtocolGuest
from gamehost.ssh.room import Room
from gamehost.ssh.terminal_guest import guest_frontend

_LEAVING = (Leave, KeyboardInterrupt, BrokenPipeError)  # a screen raises the second for Ctrl-C
_COME_BACK = "Your seat is kept. The same command brings you back."
_COME_AGAIN = "While the table is open, the same command joins the next game."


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
        """The farewell is sent before the place is given up, since the host may then exit."""
        with suppress(Leave), self._room.visiting(visit):
            return connection.finish(*self._stay(connection, visit))
        return connection.finish(1, visit.farewell.words or "The table has closed.")

    def _stay(self, connection: Connection, visit: Visit) -> Farewell:
        try:
            if connection.term is not None:
                return self._at_terminal(connection, visit)
            with suppress(*_LEAVING):
                ProtocolGuest(connection, self._room, visit, self._name, self._game).run()
            return visit.farewell
        except PLUGIN_FAILURES as error:  # its words may hold a path, so only the host has them
            self._warn(f"{visit.place.name}'s connection failed: {describe(error)}")
            return Farewell(1, f"Something failed at the host. {_COME_BACK}")

    def _at_terminal(self, connection: Connection, visit: Visit) -> Farewell:
        with guest_frontend(connection, visit) as frontend:
            person = PersonAtTable(frontend, Lobby(self._room, visit, self._title, self._game))
            with suppress(*_LEAVING):
                person.run()
        if visit.place.has_seen_all:
            return Farewell()
        status, words = visit.farewell
        ending = [] if frontend.is_plain else person.ending()
        parting = _COME_AGAIN if person.game and person.game.outcome else _COME_BACK
        return Farewell(status, "\n".join([*ending, words or parting]))
