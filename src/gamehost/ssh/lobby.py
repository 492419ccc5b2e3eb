"""What a person sees until everyone is there."""

from collections.abc import Sequence

from rich.padding import Padding
from rich.text import Text

from gamehost.core.game import Game
from gamehost.core.text import printable
from gamehost.hosting.leaving import Leave
from gamehost.registry.listings import full_rules
from gamehost.ssh.place import Place, Visit
from gamehost.ssh.room import Room
from gamehost.terminal.frontend import Frontend, PlainFrontend, ScreenFrontend
from gamehost.terminal.toolkit.canvas import Row, rows_of
from gamehost.terminal.toolkit.frame import Frame
from gamehost.widgets.layout import ACCENT, FAINT


class Lobby:
    """One visit's waiting room. `notes` are for this terminal alone, as invitations are."""

    def __init__(
        self, room: Room, visit: Visit, title: str, game: type[Game], notes: Sequence[str] = ()
    ) -> None:
        self.room = room
        self.visit = visit
        self._title = title
        self._game = game
        self._notes = notes

    def wait(self, frontend: Frontend) -> None:
        """Return once this place has a game."""
        if isinstance(frontend, PlainFrontend):
            self._wait_plainly(frontend)
        else:
            self._wait_on_screen(frontend)
        if self.visit.is_over:
            raise Leave

    def _is_done(self) -> bool:
        return self.visit.place.link is not None or self.visit.is_over

    def _status(self) -> str:
        names = [place.name for place in self.room.awaited()]
        return f"Waiting for {' and '.join(names)}" if names else ""

    def _wait_plainly(self, frontend: PlainFrontend) -> None:
        if self._notes and not self.room.begun:
            frontend.say("\n".join(self._notes))
        said = ""
        while not self._is_done():
            if (status := self._status()) not in ("", said):
                frontend.say(f"{status}.")
                said = status
            self.visit.wait(lambda: self._is_done() or self._status() not in ("", said))  # noqa: B023

    def _wait_on_screen(self, frontend: ScreenFrontend) -> None:
        """The last to come sees no lobby. Any other key is dropped, so that it makes no move."""
        shown: list[Text] = []
        while not self._is_done():
            if not (status := self._status()):
                self.visit.wait(lambda: self._is_done() or self._status())
                continue
            frame = Frame(self._title, self._rows, status)
            frame.common_keys = [("R", "rules"), ("^C", "leave")]
            shown = self._people()
            key = frontend.display.ask(frame, until=lambda: self._is_stale(shown))  # noqa: B023
            if key in ("r", "R"):
                frontend.read("Rules", full_rules(self._game))
        if shown and frontend.settings.now.sound:  # they may have turned to something else
            frontend.display.bell()

    def _is_stale(self, shown: list[Text]) -> bool:
        return self._is_done() or self._people() != shown

    def _people(self) -> list[Text]:
        names = [printable(place.name) for place in self.room.places]
        width = max(map(len, names))
        return [
            Text.assemble(f"  {name:{width}}  ", self._state(place))
            for name, place in zip(names, self.room.places, strict=True)
        ]

    def _state(self, place: Place) -> tuple[str, str]:
        if place is self.visit.place:
            return "you", ACCENT
        if place.is_ready:
            return "ready", ACCENT
        if place.visit:
            return "still at the last game", FAINT
        return "has left" if place.has_joined else "not here yet", FAINT

    def _rows(self, width: int, height: int) -> list[Row]:
        when = "The game starts when everyone is here."
        if self.room.begun:
            when = "The next game starts when all agree."
        notes = [Text(printable(note)) for note in self._notes]
        lines = [Text(when, "bold"), Text(), *self._people(), Text(), *notes]
        return rows_of(Padding(Text("\n").join(lines), (1, 1, 0, 1)), width)
