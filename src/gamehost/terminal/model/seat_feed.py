"""Feeding one seat's views and events to its screen, and keeping its log."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import TypeVar

from rich.text import Text

from gamehost.core.errors import PLUGIN_FAILURES, IllegalMove, describe
from gamehost.core.game import Event
from gamehost.core.parts import traits_of
from gamehost.core.players import resolve
from gamehost.core.text import printable
from gamehost.hosting.news import AnswerNews, FaultNews, Message, News, Position, SeatInfo, Talk
from gamehost.widgets import WAIT, Key, Screen
from gamehost.widgets.layout import shortened
from gamehost.widgets.screen import default_board, keeps_default

T = TypeVar("T")

_NAME_WIDTH = 14
_NICKNAMES = ("Bea", "Cal", "Dot", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jo")
_LINE_SECONDS = 0.6
_MOST_PACED_LINES = 4


class SeatFeed:
    """One seat's `Screen`, the news that it has yet to see, and its log.

    A screen that fails is replaced by the default one, unless `strict`.
    """

    def __init__(
        self,
        info: SeatInfo,
        opening: Sequence[News],
        *,
        plain: bool = False,
        talk: bool = True,
        strict: bool = False,
    ) -> None:
        self.info = info
        self.seat = info.seat
        self.unseen: deque[News] = deque(opening)
        self.log: list[Text] = []
        self.read = 0  # how many entries of the log the player has had the chance to read
        self.fresh = 0  # where the entries since the player's last move begin
        self.talk = talk
        self.is_logging = True
        self.moves_shown = -1  # the opening position is no move
        self.last_event: Event = {}
        self.last_event_move = 0
        self.failure: str | None = None
        self._plain = plain
        self._strict = strict
        self._opening = next(item.view for item in opening if isinstance(item, Position))
        self.screen = self._new_screen(Screen)
        if info.game.screen is not None:
            self.ask(self._use_own_screen)

    def ask(self, question: Callable[[Screen], T]) -> T:
        """Run a screen's code. If it fails, the default screen answers."""
        try:
            return question(self.screen)
        except PLUGIN_FAILURES as error:
            if self._strict:
                raise
            self._fall_back(error)
        return question(self.screen)

    def act(self, action: Callable[[], T]) -> T | None:
        """Run a key's action, which may refuse with `IllegalMove`."""
        try:
            return action()
        except PLUGIN_FAILURES as error:
            if self._strict or isinstance(error, IllegalMove):
                raise
            self._fall_back(error)
        return None

    def receive(self, message: Message) -> None:
        if isinstance(message, dict):
            self.unseen.extend(message[self.seat])
        elif isinstance(message, Talk):
            self.hear(*message)
        elif isinstance(message, str):
            self.note(message)

    def advance(self) -> float:
        """Show news up to the next pause or the end of a move, and return that pause."""
        self.screen.legal = ()
        default_board(self.screen).round_scores = {}
        pause, logged = 0.0, len(self.log)
        while self.unseen:
            if pause and not isinstance(self.unseen[0], Position):
                break
            if self._ends_round(self.unseen[0]):
                return WAIT
            item = self.unseen.popleft()
            if isinstance(item, Position):
                pause = pause or self._pace(item, len(self.log) - logged)
                self.screen.view, self.screen.revealed = item.view, item.revealed
                self.screen.over = item.turn is None
                default_board(self.screen).turn = item.turn
                self.moves_shown += 1
                break
            self.last_event = item
            self.last_event_move = self.moves_shown + 1
            pause = self._tell(item) or pause
        return pause

    def catch_up(self) -> None:
        """Show all the news at once, in silence."""
        while self.unseen:
            self.advance()
        self.screen.bell = False

    def offer(self, legal: Sequence[str]) -> None:
        self.screen.legal = legal
        board = default_board(self.screen)
        board.chosen, board.offered, board.picker = None, (), None
        self.ask(lambda screen: screen.begin_turn())

    def summary(self) -> str:
        return self.ask(lambda screen: str(screen.summary()))

    def take_lines(self) -> list[str]:
        """All that this seat has not heard yet, in words. The log is left empty."""
        self.catch_up()
        lines = [entry.plain for entry in self.log[self.read :]]
        self.log.clear()
        self.mark_read()
        return lines

    def retell(self) -> str:
        """Those lines, and then how things stand. A screen that fails meanwhile says so."""
        lines, summary = self.take_lines(), self.summary()
        return "\n".join([*lines, *self.take_lines(), summary])

    def screen_keys(self) -> list[Key]:
        return self.ask(lambda screen: [_checked(key) for key in screen.keys()])  # noqa: SIM118

    def note(self, words: str | Text) -> None:
        text = Text(words) if isinstance(words, str) else words
        for line in text.split() if "\n" in text.plain else [text]:
            safe = printable(line.plain)
            self.log.append(line if safe == line.plain else Text(safe, line.style))

    def hear(self, seat: int, text: str) -> None:
        if self.talk:
            self.note(Text(f'{self.name(seat)} said: "{printable(text)}"', "italic"))

    def mark_read(self) -> None:
        self.read = self.fresh = len(self.log)

    def name(self, seat: int) -> str:
        return self.ask(lambda screen: printable(screen.names[seat]))

    def _ends_round(self, item: News) -> bool:
        """The default board shows a round's scores before the next begins, if they have changed."""
        opener = traits_of(self.info.game).round_event
        if isinstance(item, Position) or not opener or item.get("type") != opener:
            return False
        view = next(each.view for each in self.unseen if isinstance(each, Position))
        lines = default_board(self.screen).end_round(view) if self._is_default else []
        for line in lines:
            self.note(Text(line, "bold"))
        return bool(lines)

    @property
    def _is_default(self) -> bool:
        return keeps_default(self.screen, "draw") and keeps_default(self.screen, "pause")

    def _pace(self, position: Position, lines: int) -> float:
        """The default board stays up after each move for as long as its lines take to read."""
        if not self._is_default:
            return 0
        return min(lines or position.view != self.screen.view, _MOST_PACED_LINES) * _LINE_SECONDS

    def _tell(self, event: Event) -> float:
        if event.get("type") == "say" and event.keys() == {"type", "seat", "text"}:
            self.hear(event["seat"], str(event["text"]))
            return 0
        if isinstance(event, FaultNews):
            name = self.name(event["seat"])
            if self.info.players[event["seat"]].is_bot:
                self.note(f"{name} lost its seat by a fault: {event['fault']}.")
            else:  # a person's only fault is the clock
                self.note(f"{name} ran out of time: the host plays that seat until the game ends.")
            return 0
        if isinstance(event, AnswerNews):
            took = f"{self.name(event['seat'])} took {event['took_ms']:,.0f} ms."
            self.note(Text(f"{took} Note: {event['note']}" if event["note"] else took, "italic"))
            return 0

        def tell(screen: Screen) -> float:
            screen.see(event)
            if self.is_logging and (words := screen.describe(event)):
                self.note(words)
            return max(float(screen.pause(event) or 0), 0)

        return self.ask(tell)

    def _use_own_screen(self, screen: Screen) -> None:
        if self.failure is None:
            kind = resolve(self.info.game.screen)
            if not (isinstance(kind, type) and issubclass(kind, Screen)):
                raise TypeError("a game's screen must be a subclass of gamehost.widgets.Screen")
            self.screen = self._new_screen(kind)

    def _fall_back(self, error: BaseException) -> None:
        failed = self.screen
        self.screen = self._new_screen(Screen)
        self.screen.view = failed.view
        self.screen.legal, self.screen.over = failed.legal, failed.over
        self.screen.revealed = failed.revealed
        self.failure = f"The game's screen failed, so a simple one takes over: {describe(error)}"
        self.note(self.failure)

    def _new_screen(self, kind: type[Screen]) -> Screen:
        players = self.info.players
        names = [printable(player.name) for player in players]
        if not self._plain:
            names = [shortened(name, _NAME_WIDTH) for name in names]
        own = players[self.seat]
        at_keyboard = [seat for seat, p in enumerate(players) if not (p.is_bot or p.is_guest)]
        if (own.is_guest or at_keyboard == [self.seat]) and not own.labelled:
            names[self.seat] = "You"
        unnamed = [seat for seat, p in enumerate(players) if p.is_bot and not p.labelled]
        # Among bots alone, a name that no other has says more than a nickname would.
        kinds = [player.name.partition("#")[0] for player in players]
        has_people = not all(player.is_bot for player in players)
        renamed = [seat for seat in unnamed if has_people or kinds.count(kinds[seat]) > 1]
        for seat, name in zip(renamed, [n for n in _NICKNAMES if n not in names], strict=False):
            names[seat] = name
        screen = kind(self.seat, names, unnamed, self.info.options, self._plain)
        screen.view = self._opening
        if self.info.teams:
            screen.teams = self.info.teams
        default_board(screen, self.info.game)
        screen.setup()
        return screen


def _checked(key: Key) -> Key:
    if not (isinstance(key, Key) and isinstance(key.names, str) and isinstance(key.help, str)):
        raise TypeError("keys() must give Key objects, whose names and help are text")
    if key.slider and [isinstance(number, int) for number in key.slider] != [True] * 3:
        raise TypeError("a key's slider must be three whole numbers: least, now and most")
    return key
