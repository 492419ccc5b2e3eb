"""A table that several people share: one game after another, behind any transports."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager, ExitStack, suppress
from functools import partial
from threading import Thread
from typing import Self

from msgspec.structs import replace

from gamehost.core.errors import PLUGIN_FAILURES, describe
from gamehost.core.outcome import Outcome
from gamehost.core.setup import Setup
from gamehost.hosting.invitations import Entrance, Invitations
from gamehost.hosting.leaving import Leave
from gamehost.hosting.presence import READING_SECONDS, Presence
from gamehost.hosting.saved_table import TableTerms, forget_terms, save_terms
from gamehost.hosting.series import wins_after
from gamehost.hosting.shared_link import SharedLink, SharedLoop
from gamehost.hosting.started_game import StartedGame
from gamehost.hosting.visit import COME_BACK, LONGEST_WAIT, Farewell, Participant, Visit

_SENDING_SECONDS = 1  # for the result to reach the guests, when the host leaves after a game
_CHANGING_SECONDS = 5

# It listens for as long as its context lasts, and hands each guest to `SharedTable.welcome`.
Transport = Callable[["SharedTable"], AbstractContextManager[Entrance]]


class SharedTable:
    """Entering it opens its transports, and leaving it sends the guests home.

    With people at the host's own terminal, the games go on for as long as all agree.
    """

    def __init__(
        self,
        first: StartedGame,
        terms: TableTerms,
        transports: Sequence[Transport],
        report: Callable[[str], None] = lambda news: None,
    ) -> None:
        """`report` is told who comes and goes, from any thread."""
        setup = first.loop.setup
        self.name, self.title, self.game = setup.name, setup.title, setup.game
        self.current = first
        self.terms = terms
        self.presence = Presence(_participants(setup), report, self._way_back)
        self._transports = transports
        self._timed: set[int] = set()
        self._games: Future[None] = Future()

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            entrances = [stack.enter_context(transport(self)) for transport in self._transports]
            for entrance in entrances:
                self.terms = replace(self.terms, **entrance.terms)
            names = self.current.loop.setup.names
            self.invitations = Invitations(names, self.terms.codes, entrances)
            self._lay_out()
            self._closing = stack.pop_all()
        return self

    def welcome(
        self, seat: int, stay: Callable[[Visit], Farewell], goodbye: Callable[[Farewell], object]
    ) -> Visit:
        """Call `stay` and then `goodbye` in a new thread. End the visit if its connection goes."""
        visit = Visit(self.presence.at(seat))
        Thread(target=self._attend, args=(visit, stay, goodbye), daemon=True).start()
        return visit

    def start(
        self, on_result: Callable[[int, Outcome], None] = lambda number, outcome: None
    ) -> Future[None]:
        """Play the games in a thread of their own. The future ends with the last, or a failure."""
        games = self._games
        games.set_running_or_notify_cancel()

        def run() -> None:
            try:
                self._play_all(on_result)
                games.set_result(None)
            except BaseException as ending:
                games.set_exception(ending)

        Thread(target=run, name="table", daemon=True).start()
        return games

    def wait(self) -> None:
        """Until the last game is over, or has failed."""
        while not wait([self._games], LONGEST_WAIT).done:
            pass
        self._games.result()

    def __exit__(self, failure: type[BaseException] | None, *details: object) -> None:
        """A bot may still be thinking in another thread: its move is not recorded."""
        self.presence.refuse_more()
        if self._loop.stop() and self._games.running():  # it may be between two records
            wait([self._games], _CHANGING_SECONDS)
        farewell, patience = self._parting(is_interrupted=failure is not None)
        self.current.close()
        with self._closing:
            self.presence.close(farewell, patience)

    def _attend(
        self, visit: Visit, stay: Callable[[Visit], Farewell], goodbye: Callable[[Farewell], object]
    ) -> object:
        """The goodbye comes before the place is given up, since the host may then exit."""
        with suppress(Leave), self.presence.visiting(visit):
            try:
                return goodbye(stay(visit))
            except PLUGIN_FAILURES as error:  # its words may hold a path, so only the host has them
                warning = f"{visit.who.name}'s connection failed: {describe(error)}"
                self.current.supplies.warn(warning)
                return goodbye(Farewell(1, f"Something failed at the host. {COME_BACK}"))
        return goodbye(Farewell(1, visit.farewell.words or "The table has closed."))

    def _way_back(self, who: Participant) -> str:
        return self.invitations.entrances[0].way_in(self.terms.codes[who.seats[0]])

    def _parting(self, is_interrupted: bool) -> tuple[Farewell, float]:
        loop, closed = self.current.loop, "The host has closed the table."
        if loop.outcome:
            is_complete = self.terms.played == self.terms.games and not is_interrupted
            return Farewell(0, closed), READING_SECONDS if is_complete else _SENDING_SECONDS
        if loop.table.turn is None:
            return Farewell(1, "The game has failed, and cannot go on. The host is told why."), 0
        return Farewell(1, f"{closed} If it opens again, the same command brings you back."), 0

    def _play_all(self, on_result: Callable[[int, Outcome], None]) -> None:
        presence, faults = self.presence, self.current.loop.faults
        presence.wait_for_all([p for p in presence.everyone if p.is_guest and faults[p.seats[0]]])
        while True:
            game = self.current
            outcome = self._loop.run(partial(presence.begin, self._links))
            for path in game.files.paths:
                forget_terms(path)
            wins = wins_after(self.terms.wins, outcome, self.game)
            self.terms = terms = replace(self.terms, played=self.terms.played + 1, wins=wins)
            try:
                if terms.played == terms.games:
                    return
                if terms.games is None:  # nothing is recorded of a rematch that is not agreed
                    presence.wait_for_all()
                setup = game.loop.setup.rematch(terms.first_seed, terms.played)
                self.current = StartedGame(setup, game.supplies)
                game.close()
                self._lay_out()
            finally:  # whoever has seen a result can resume the game after it
                on_result(terms.played, outcome)
            presence.wait_for_all(patience=terms.move_time and terms.move_time + terms.startup_time)

    def _lay_out(self) -> None:
        """Give the current game its lock, links and record."""
        game, terms, presence = self.current, self.terms, self.presence
        self._loop = SharedLoop(game, terms, self._timed)
        self._links = {
            who: SharedLink(self._loop, who, presence.say, presence.away)
            for who in presence.everyone
        }
        game.begin()
        try:
            for path in game.files.paths:
                save_terms(path, terms)
        except OSError as error:
            game.supplies.warn(f"--resume will need new invitations: {error.strerror}.")


def _participants(setup: Setup) -> list[Participant]:
    people = {seat: player for seat, player in enumerate(setup.players) if not player.is_bot}
    everyone = [Participant(p.name, (seat,), True) for seat, p in people.items() if p.is_guest]
    if own := {seat: player for seat, player in people.items() if not player.is_guest}:
        name = " and ".join(player.name for player in own.values() if player.labelled)
        everyone.append(Participant(name or "the host", tuple(own), False))
    return sorted(everyone, key=lambda who: who.seats)
