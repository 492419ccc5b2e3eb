"""A table with guests: its server, its invitations, and one game after another."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import NamedTuple, Self

from msgspec.structs import replace

from gamehost.core.outcome import Outcome
from gamehost.core.seeds import nth_seed
from gamehost.core.setup import Setup, only_guests
from gamehost.hosting.dealer import Clock, Dealer
from gamehost.hosting.invitations import (
    LOOPBACK,
    USUAL_PORT,
    Address,
    invite,
    new_code,
    parse_address,
)
from gamehost.hosting.started_game import StartedGame
from gamehost.ssh.place import Farewell, Place
from gamehost.ssh.private_files import SavedTable, forget_table, save_table, saved_table
from gamehost.ssh.reception import Reception
from gamehost.ssh.room import READING_SECONDS, Room
from gamehost.ssh.server import Server
from gamehost.ssh.table_link import TableLink

_SENDING_SECONDS = 1  # for the result to reach the guests, when the host leaves after a game


class TableChoices(NamedTuple):
    """The command's flags. Where one is not given, a resumed table stays as it was."""

    listen: str | None
    hints: bool
    move_time: float | None
    startup_time: float
    games: int | None = None
    usual_host: str = LOOPBACK  # without `listen`


class HostedTable:
    """Entering it opens the table, and `run` plays its games. Leaving it sends the guests home.

    With people at the host's own terminal, the games go on for as long as all agree.
    """

    def __init__(
        self, first: StartedGame, choices: TableChoices, report: Callable[[str], None]
    ) -> None:
        """`report` is told who comes and goes, from any thread."""
        self.current = first
        self.room = Room(_places(first.loop.setup), report)
        self._choices = choices
        self._state = _settled(first, choices)
        self._clock = Clock(self._state.move_time, choices.startup_time)

    @property
    def games(self) -> int | None:
        return self._state.games

    def __enter__(self) -> Self:
        state, first, listen = self._state, self.current, self._choices.listen
        address = Address(state.host, state.port) if listen is None else parse_address(listen)
        self._link_up()
        first.catch_up()
        setup = first.loop.setup
        reception = Reception(self.room, setup, first.supplies.warn)
        with ExitStack() as stack:
            server = stack.enter_context(Server(address, state.codes, reception.welcome))
            state.host, state.port, _ = server.address
            self.invitations = invite(setup.names, state.codes, server.address, server.fingerprint)
            guests = [place for place in self.room.places if place.is_guest]
            for place, invitation in zip(guests, self.invitations.guests, strict=True):
                place.command = invitation.command
            self._record()
            self._closing = stack.pop_all()
        return self

    def run(self, on_result: Callable[[int, Outcome], None] = lambda number, outcome: None) -> None:
        """Return after the last game. Raises `Leave` if the table is left first."""
        state, room = self._state, self.room
        faults = self.current.loop.faults
        room.wait_for_all(excused=[p for p in room.places if p.is_guest and faults[p.seats[0]]])
        while True:
            outcome = self._play(is_last=state.played + 1 == state.games)
            state.played += 1
            try:
                if state.played == state.games:
                    return
                if state.games is None:  # nothing is recorded of a rematch that is not agreed
                    room.wait_for_all()
                self._next_game()
            finally:  # whoever has seen a result can resume the game after it
                on_result(state.played, outcome)
            room.wait_for_all(patience=self._clock.longest_time)

    def __exit__(self, failure: type[BaseException] | None, *details: object) -> None:
        """A bot may still be thinking in another thread: its move is not recorded."""
        self._dealer.stop()
        farewell, patience = self._parting(is_interrupted=failure is not None)
        self.current.close()
        with self._closing:
            self.room.close(farewell, patience)

    def _parting(self, is_interrupted: bool) -> tuple[Farewell, float]:
        loop, closed = self.current.loop, "The host has closed the table."
        if loop.outcome:
            is_complete = self._state.played == self._state.games and not is_interrupted
            return Farewell(0, closed), READING_SECONDS if is_complete else _SENDING_SECONDS
        if loop.table.turn is None:
            return Farewell(1, "The game has failed, and cannot go on. The host is told why."), 0
        return Farewell(1, f"{closed} If it opens again, the same command brings you back."), 0

    def _play(self, is_last: bool) -> Outcome:
        game, dealer = self.current, self._dealer
        with game.keeping_failures():
            game.seat_bots()
            dealer.begin()
            for link in self._links.values():
                link.deadline, link.has_past = dealer.deadline, game.loop.move_count > 0
                link.is_last_game = is_last
            self.room.begin(self._links)
            dealer.run()
        for path in game.files.paths:
            forget_table(path)
        assert game.loop.outcome
        return game.loop.outcome

    def _next_game(self) -> None:
        last, state = self.current, self._state
        setup = replace(last.loop.setup, seed=nth_seed(state.first_seed, state.played), rig=())
        self.current = StartedGame(setup, last.supplies)
        last.close()
        self._link_up()
        self._record()

    def _link_up(self) -> None:
        self._dealer = dealer = Dealer(self.current.loop, self._clock)
        self._links = {
            place: TableLink(dealer, place.seats, self._state.hints, place.is_guest)
            for place in self.room.places
        }

    def _record(self) -> None:
        game = self.current
        game.record()
        try:
            for path in game.files.paths:
                save_table(path, self._state)
        except OSError as error:
            game.supplies.warn(f"--resume will need new invitations: {error.strerror}.")


def _places(setup: Setup) -> list[Place]:
    people = {seat: player for seat, player in enumerate(setup.players) if not player.is_bot}
    places = [Place(p.name, [seat], is_guest=True) for seat, p in people.items() if p.is_guest]
    if own := {seat: player for seat, player in people.items() if not player.is_guest}:
        name = " and ".join(player.name for player in own.values() if player.labelled)
        places.append(Place(name or "the host", list(own), is_guest=False))
    return sorted(places, key=lambda place: place.seats[0])


def _settled(first: StartedGame, choices: TableChoices) -> SavedTable:
    players = first.loop.setup.players
    guests = [seat for seat, player in enumerate(players) if player.is_guest]
    state = saved_table(first.resumed_from) if first.resumed_from else None
    if state is None or list(state.codes) != guests:
        state = SavedTable(
            codes={seat: new_code() for seat in guests},
            host=choices.usual_host,
            port=USUAL_PORT,
            first_seed=first.loop.setup.seed,
            games=1 if only_guests(players) else None,
        )
    state.hints |= choices.hints
    state.move_time = choices.move_time or state.move_time
    if choices.games:
        state.games = state.played + choices.games
    return state
