"""What a person sees until everyone is there."""

from collections.abc import Mapping
from functools import partial

from rich.padding import Padding
from rich.text import Text

from gamehost.core.errors import IllegalMove
from gamehost.core.text import printable
from gamehost.hosting.invitations import QrCode
from gamehost.terminal.model.lobby import Lobby
from gamehost.terminal.model.phrases import talk_in
from gamehost.terminal.model.settings import Settings
from gamehost.terminal.screen.invitation import with_qr_code
from gamehost.terminal.screen.rules_page import rules_page
from gamehost.terminal.toolkit.canvas import Row, rows_of
from gamehost.terminal.toolkit.display import Display
from gamehost.terminal.toolkit.frame import Frame
from gamehost.terminal.toolkit.keyboard import LINE
from gamehost.terminal.toolkit.pages import read_page
from gamehost.terminal.toolkit.typed_line import TypedLine
from gamehost.widgets.layout import ACCENT, FAINT

_LINES_OF_TALK = 4
_KEYS = [('"', "say"), ("R", "rules"), ("^C", "leave")]


class LobbyScreen:
    """The last to come sees none. A key that does nothing here is dropped, and makes no move."""

    def __init__(self, display: Display, settings: Settings, lobby: Lobby) -> None:
        self._display, self._settings, self._lobby = display, settings, lobby
        self._line, self._refusal = TypedLine(), Text()
        self._shown: list[Text] = []
        self._turns = 0  # of the QR code, from one guest to the next

    def run(self) -> None:
        lobby, now, heard = self._lobby, self._settings.now, 0
        while not self._is_done():
            if not (lobby.status() or self._line.is_open):
                lobby.visit.wait(lambda: lobby.is_done() or lobby.status())
                continue
            if heard < (heard := len(lobby.talk())) and now.sound and now.talk:
                self._display.bell()
            self._shown = self._lines()
            key = self._display.ask(
                self._frame(), until=lambda: self._is_done() or self._lines() != self._shown
            )
            self._press(key or "")
        if self._shown and now.sound:  # they may have turned to something else
            self._display.bell()

    def _is_done(self) -> bool:
        """Not in the middle of a sentence, whose rest would be taken for moves."""
        return self._lobby.is_done() and not self._line.is_open

    def _press(self, key: str) -> None:
        text, self._refusal = None, Text()
        if key.startswith(LINE):
            text = key.removeprefix(LINE)
        elif self._line.is_open:
            text = self._line.press(key)
        elif key == '"':
            self._line.open()
        elif key in ("r", "R"):
            read_page(self._display, rules_page(self._lobby.info.game, self._lobby.info.options))
        else:
            self._turns += (key == "right") - (key == "left")
        try:
            if text:
                self._lobby.say(talk_in(text, ()) or text)
        except IllegalMove as error:
            self._refusal = Text(str(error))

    def _frame(self) -> Frame:
        lobby = self._lobby
        codes = lobby.invitations.qr_codes(lobby.presence.awaited()) if lobby.invitations else {}
        rows = partial(self._rows, codes)
        status = "The game has begun" if lobby.link() else lobby.status()
        if self._line.is_open:
            keys = [("Enter", "say it"), ("Esc", "back")]
            return Frame(lobby.info.title, rows, status, self._line.text(), keys=keys)
        keys = [("→", "next guest")] * (len(codes) > 1)
        return Frame(lobby.info.title, rows, status, self._refusal, keys=keys, common_keys=_KEYS)

    def _lines(self) -> list[Text]:
        lobby, presence = self._lobby, self._lobby.presence
        when = "The game starts when everyone is here."
        lines = [Text("The next game starts when all agree." if presence.begun else when, "bold")]
        lines.append(Text())
        width = max(len(printable(who.name)) for who in presence.everyone)
        for who in presence.everyone:
            state = "you" if who == lobby.visit.who else presence.state_of(who)
            style = ACCENT if state in ("you", "ready") else FAINT
            lines.append(Text.assemble(f"  {printable(who.name):{width}}  ", (state, style)))
        talk = lobby.talk()[-_LINES_OF_TALK:] if self._settings.now.talk else []
        if rest := [*filter(None, [lobby.series()]), *talk]:
            lines += [Text(printable(words)) for words in ["", *rest]]
        return [*lines, Text()]

    def _rows(self, codes: Mapping[int, QrCode], width: int, height: int) -> list[Row]:
        lobby, lines = self._lobby, self._shown.copy()
        if lobby.invitations and codes:
            seat, code = [*codes.items()][self._turns % len(codes)]
            if pictured := with_qr_code(lines, lobby.invitations, seat, code, width - 2, height):
                return rows_of(Padding(pictured, (0, 1)), width)
            lines[-1] = Text("A larger window would show a QR code.", FAINT)
        lines += [Text(printable(note)) for note in lobby.notes]
        return rows_of(Padding(Text("\n").join(lines), (1, 1, 0, 1)), width)
