"""What a person sees until everyone is there."""

from functools import partial

from rich.padding import Padding
from rich.text import Text

from gamehost.core.text import printable
from gamehost.registry.listings import full_rules
from gamehost.terminal.model.lobby import Lobby
from gamehost.terminal.model.settings import Settings
from gamehost.terminal.screen.invitation import with_qr_code
from gamehost.terminal.toolkit.canvas import Row, rows_of
from gamehost.terminal.toolkit.display import Display
from gamehost.terminal.toolkit.frame import Frame
from gamehost.terminal.toolkit.pages import Prose, read_page
from gamehost.widgets import Page
from gamehost.widgets.layout import ACCENT, FAINT


def wait_on_screen(display: Display, settings: Settings, lobby: Lobby) -> None:
    """The last to come sees no lobby. Any other key is dropped, so that it makes no move."""
    shown: list[Text] = []
    turns = 0  # of the QR code, from one guest to the next
    while not lobby.is_done():
        if not (status := lobby.status()):
            lobby.visit.wait(lambda: lobby.is_done() or lobby.status())
            continue
        shown = _lines(lobby)
        seats = lobby.invitations.pictured(lobby.presence.awaited()) if lobby.invitations else []
        seat = seats[turns % len(seats)] if seats else None
        frame = Frame(lobby.title, partial(_rows, shown, lobby, seat), status)
        frame.keys = [("→", "next guest")] * (len(seats) > 1)
        frame.common_keys = [("R", "rules"), ("^C", "leave")]
        key = display.ask(frame, until=partial(_is_stale, lobby, shown))
        turns += (key == "right") - (key == "left")
        if key in ("r", "R"):
            read_page(display, Page("Rules", Prose(full_rules(lobby.game))))
    if shown and settings.now.sound:  # they may have turned to something else
        display.bell()


def _is_stale(lobby: Lobby, shown: list[Text]) -> bool:
    return lobby.is_done() or _lines(lobby) != shown


def _lines(lobby: Lobby) -> list[Text]:
    presence = lobby.presence
    when = "The game starts when everyone is here."
    lines = [
        Text("The next game starts when all agree." if presence.begun else when, "bold"),
        Text(),
    ]
    width = max(len(printable(who.name)) for who in presence.everyone)
    for who in presence.everyone:
        state = "you" if who == lobby.visit.who else presence.state_of(who)
        style = ACCENT if state in ("you", "ready") else FAINT
        lines.append(Text.assemble(f"  {printable(who.name):{width}}  ", (state, style)))
    return [*lines, Text()]


def _rows(lines: list[Text], lobby: Lobby, seat: int | None, width: int, height: int) -> list[Row]:
    lines = lines.copy()
    if lobby.invitations and seat is not None:
        if pictured := with_qr_code(lines, lobby.invitations, seat, width - 2, height):
            return rows_of(Padding(pictured, (0, 1)), width)
        lines[-1] = Text("A larger window would show a QR code.", FAINT)
    lines += [Text(printable(note)) for note in lobby.notes]
    return rows_of(Padding(Text("\n").join(lines), (1, 1, 0, 1)), width)
