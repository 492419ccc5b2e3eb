"""Playing or watching a game on the full screen."""

from rich.text import Text

from gamehost.core.game import Event
from gamehost.core.outcome import Outcome, winners
from gamehost.terminal.canvas import Row, rows_of
from gamehost.terminal.desk import Desk, Move
from gamehost.terminal.display import Display
from gamehost.terminal.follower import Follower
from gamehost.terminal.frame import Frame
from gamehost.terminal.line import next_key
from gamehost.terminal.live import LiveGame
from gamehost.terminal.pages import Prose, read_page
from gamehost.terminal.phrases import result_words
from gamehost.terminal.settings import Settings
from gamehost.widgets import WAIT, Key, Page, stack
from gamehost.widgets.layout import ACCENT

_ONLY_MOVE_SECONDS = 1.2
_WATCH_SECONDS = 0.7
_WATCH_WAIT_SECONDS = 2.5
_ENDING = (
    Key("enter", "leave", "leave"),
    Key("n", "new game", "again"),
    Key("escape", "", "leave"),
)


class OnScreen:
    """`notices` is a list that others add warnings to while the game runs."""

    def __init__(
        self, display: Display, settings: Settings, game: LiveGame, notices: list[str]
    ) -> None:
        self._game = game
        self._settings = settings
        self._notices = notices
        self._desk = Desk(display, settings, game.first_follower())
        self._desk.attended = not game.audience.is_watching
        self._is_shared = len(game.audience.followers) > 1
        self._holder: Follower | None = None  # who is known to be alone at the keyboard
        self._waited_for: dict[int, Event] = {}  # each is held, so that its id stays its own
        self._speed = 1.0
        self._is_paused = False

    def run(self) -> bool:
        """Return at the end of the game: True if another is wanted."""
        game, desk = self._game, self._desk
        self._introduce()
        while True:
            if person := game.person_to_move():
                self._hand_over(person)
            elif game.sitting.outcome and not self._holder:
                self._check_holder()
            self._show_news()
            if game.sitting.outcome:
                desk.follower.catch_up()
                return self._end(game.sitting.outcome)
            if person:
                self._take_turn(person)
            else:
                if desk.attended and (self._holder or not game.audience.has_secrets):
                    desk.display.show(self._thinking_frame())
                game.step()

    def _thinking_frame(self) -> Frame:
        """A program may take any time over its move, and until then other keys must wait."""
        frame = self._desk.frame(self._status())
        if self._game.setup.players[self._game.table.turn or 0].kind == "command":
            frame.keys, frame.common_keys = [], [("^C", "leave")]
            frame.message = frame.message or Text("Waiting for the bot. --move-time sets a limit.")
        return frame

    def _introduce(self) -> None:
        name, intro = self._game.setup.name, self._desk.follower.screen.intro
        introduced = self._settings.now.introduced
        if intro and self._desk.attended and name not in introduced:
            read_page(self._desk.display, Page(self._game.setup.title, Prose(str(intro))))
            self._settings.change(introduced=[*introduced, name])

    def _hand_over(self, person: Follower) -> None:
        desk = self._desk
        if person is not desk.follower:
            self._show_news()
            desk.follower, self._holder = person, None
            if not self._game.audience.has_secrets:  # it was all seen on the other screen
                person.catch_up()
        self._check_holder()

    def _check_holder(self) -> None:
        """Nobody's cards go up until they alone are looking."""
        follower = self._desk.follower
        if self._game.audience.has_secrets and self._holder is not follower:
            name = follower.name(follower.seat)
            words = stack(Text(f"Pass to {name}", ACCENT), "", "The others look away.")

            def blank(width: int, height: int) -> list[Row]:
                return rows_of(words, width, height)

            frame = Frame(self._game.setup.title, blank)
            frame.keys = [("Enter", f"I am {name}")]
            while next_key(self._desk.display, frame) not in ("enter", "space"):
                self._desk.ring()
        self._holder = follower

    def _show_news(self) -> None:
        game, desk = self._game, self._desk
        follower = desk.follower
        while follower.unseen:
            if (
                not self._holder
                and game.audience.has_secrets
                and game.person_to_move() is not follower
            ):
                return  # it keeps until their turn
            self._check_holder()
            follower.talk = self._settings.now.talk
            pause = follower.advance()
            self._pass_on_notices()
            if follower.screen.bell and desk.attended:
                desk.ring()
            follower.screen.bell = False
            if game.sitting.outcome and not follower.unseen:
                break
            if not desk.attended:
                self._watch(pause)
            elif pause == WAIT:
                self._wait()
            elif pause and not self._is_shared and (follower.unseen or not game.person_to_move()):
                desk.linger(self._status(), pause)

    def _wait(self) -> None:
        """At a shared keyboard, what all were told waits only for the first to see it."""
        desk, event = self._desk, self._desk.follower.last_event
        if self._is_shared:
            if id(event) in self._waited_for:
                return
            self._waited_for[id(event)] = event
        go_on = str(desk.follower.screen.wait_help)
        desk.ask("", [Key("enter", go_on, "on"), Key("space", "", "on")])
        self._holder = None  # all may have gathered round to see it

    def _take_turn(self, person: Follower) -> None:
        game, desk = self._game, self._desk
        legal, forms = game.table.legal, game.table.forms()
        self._check_holder()
        person.offer(legal)
        timeout = None if forms or len(legal) > 1 else _ONLY_MOVE_SECONDS
        if not desk.ask(
            self._status(), move=Move(game.play, game.sitting.hint, forms), timeout=timeout
        ):
            game.play(legal[0])

    def _watch(self, pause: float) -> None:
        desk = self._desk
        seconds = _WATCH_WAIT_SECONDS if pause == WAIT else max(pause, _WATCH_SECONDS)
        while self._speed < WAIT:
            controls = [
                Key("space", "go on" if self._is_paused else "pause", "pause"),
                Key("right", "next move", "next"),
                Key("up", "faster", "faster"),
                Key("down", "slower", "slower"),
                Key("end", "to the end", "end"),
            ]
            status = "Paused" if self._is_paused else f"Watching at speed {self._speed:g}"
            word = desk.ask(
                status, controls, timeout=None if self._is_paused else seconds / self._speed
            )
            if word in (None, "next"):
                break
            self._is_paused ^= word == "pause"
            factor = {"faster": 2, "slower": 0.5}.get(word or "", 1)
            self._speed = WAIT if word == "end" else min(max(self._speed * factor, 0.25), 64)
        desk.follower.mark_read()

    def _end(self, outcome: Outcome) -> bool:
        desk, game = self._desk, self._game
        desk.standing = Text(result_words(desk.follower, outcome), "bold")
        has_rivals = len(outcome.scores) > 1 and not game.setup.game.cooperative
        if has_rivals and desk.attended and {*winners(outcome)} & {*game.audience.followers}:
            desk.ring()
        return desk.ask("Game over", _ENDING) == "again"

    def _pass_on_notices(self) -> None:
        if self._notices:
            self._desk.complain("\n".join(self._notices), ring=False)
            self._notices.clear()

    def _status(self) -> str:
        turn, follower = self._game.table.turn, self._desk.follower
        if turn is None or follower.unseen:
            return ""
        name = follower.name(turn)
        return "Your move" if name == "You" and turn == follower.seat else f"{name} to move"
