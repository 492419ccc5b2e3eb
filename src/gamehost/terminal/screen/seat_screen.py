"""One seat's screen with the keys that every game shares. Play, watching and replay all use it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from rich.console import Group
from rich.text import Text

from gamehost.coach.candidates import spoken
from gamehost.core.advice import Hint
from gamehost.core.errors import IllegalMove, NoHint
from gamehost.core.text import printable, quoted
from gamehost.hosting.leaving import leave_if_asked
from gamehost.hosting.link import Link
from gamehost.terminal.model.advice import candidate_lines, hint_words
from gamehost.terminal.model.phrases import TOO_EARLY, talk_in, talk_opening, with_card_symbols
from gamehost.terminal.model.seat_feed import SeatFeed
from gamehost.terminal.model.settings import Settings
from gamehost.terminal.screen.board import Board
from gamehost.terminal.screen.move_input import MoveInput
from gamehost.terminal.screen.move_picker import MovePicker
from gamehost.terminal.screen.rules_page import rules_page
from gamehost.terminal.screen.side_panel import SidePanel
from gamehost.terminal.toolkit.canvas import Row
from gamehost.terminal.toolkit.display import Display
from gamehost.terminal.toolkit.frame import Frame, Status
from gamehost.terminal.toolkit.keyboard import BUTTON, LINE, PASTE, TAP
from gamehost.terminal.toolkit.keys import as_latin, find_key, legend, result_of
from gamehost.terminal.toolkit.pages import Prose, read_page
from gamehost.terminal.toolkit.typed_line import TypedLine
from gamehost.widgets import Key, Page, chips
from gamehost.widgets.layout import CONSOLE, FAINT
from gamehost.widgets.screen import keeps_default

MOVED = "moved"
TROUBLE = "bold #d75f00"
_SHORTCUTS = {
    "help": "f1",
    "?": "f1",
    "hint": "i",
    "rules": "r",
    "log": "l",
    "quiet": "q",
    "talk": "t",
}
_COMMANDS = ("help", "hint", "rules", "log", "quit", "quiet", "talk")
_TYPING_SECONDS = 0.3  # a letter that another follows so soon is part of a word
_LOG_PAGE_ENTRIES = 300
_HELP = """\
In every game
  H or F1   this help
  R         the rules
  I         a hint, on your move; Enter takes it
  L         the log so far
  Q         quiet: sound off and on
  T         table talk off and on
  :         type a move; Tab completes it
  Ctrl-C    leave, as does :quit
"""
_SAY = '  "         say something to the table\n'
_SAVED = """
A game is saved after every move.
gamehost play --resume goes on with it.
"""


@dataclass
class MoveOffer:
    """What a person who is to move may do."""

    play: Callable[[str], None]
    hint: Callable[[], Hint]
    forms: Sequence[str]
    has_hints: bool


@dataclass
class TableParts:
    """The parts of a frame of the table, before they are laid out."""

    feed: SeatFeed
    board: Board
    keys: Sequence[Key]  # but for the common ones
    move: MoveOffer | None
    picker: MovePicker | None
    message: Text
    typed: str | None
    can_talk: bool
    notes: Sequence[Text] = ()  # the coach's


class SeatScreen:
    """Shows a feed on a display, and turns keys into moves, pages and hints."""

    def __init__(
        self, display: Display, settings: Settings, feed: SeatFeed, attended: bool
    ) -> None:
        self.display = display
        self.feed = feed
        self.attended = attended  # False: keys step through the game, and say nothing of reading
        self.has_game_keys = True  # False: only the controls and the common keys work
        self.link: Link | None = None  # of a live game, for its clock and its table talk
        self.message = Text()  # until the next key
        self.standing = Text()  # above it, whatever is pressed
        self._settings = settings
        self._inputs: dict[int, MoveInput] = defaultdict(
            lambda: MoveInput(_COMMANDS, self.display.is_scripted)
        )
        self._controls: Sequence[Key] = ()
        self._move: MoveOffer | None = None
        self._board = Board(feed, self.attended)
        self._hurried = self._is_early = False
        self._status: Status = ""
        self._panel = SidePanel()
        self._hint_keys: list[Key] = []  # they work until any other key is pressed

    @property
    def _input(self) -> MoveInput:
        return self._inputs[self.feed.seat]

    @property
    def _line(self) -> TypedLine:
        return self._input.line

    @property
    def _picker(self) -> MovePicker | None:
        return self._input.picker

    @property
    def _can_talk(self) -> bool:
        return bool(self.link and self.link.say)

    def frame(self, status: str, controls: Sequence[Key] = ()) -> Frame:
        feed = self.feed
        self._input.point(feed)
        picker = self._picker
        self._board = Board(
            feed, self.attended, picker.rows if picker else None, partial(self._panel.rows, feed)
        )
        keys = [*self._hint_keys, *controls, *self._game_keys()]
        message = Text("\n").join(filter(None, (self.standing, self.message)))

        def body(width: int, height: int) -> list[Row]:
            covered = len(message.wrap(CONSOLE, max(width - 1, 1))) - 1
            rows = self._board.rows(width, height, covered)
            if self._board.shown < len(feed.log) and not self._line.is_open:
                frame.keys, frame.message = [("Enter", "read on")], self.message
            return rows

        frame = Frame(feed.info.title, body, status, message)
        frame.subject = TableParts(
            feed, self._board, keys, self._move, picker, message, self._line.typed, self._can_talk
        )
        if self._line.is_open:
            frame.message = Text("\n").join([*([message] if message else []), self._input.text()])
            frame.keys = legend(self._hint_keys) or self._input.legend()
        else:
            frame.keys = legend(self._hint_keys or keys)
            frame.common_keys = legend(self._common_keys(keys))
        return frame

    def _live_frame(self, status: Status, controls: Sequence[Key] = ()) -> Frame:
        frame = self.frame("", controls)
        frame.status = self._status = status
        frame.is_ticking = bool(self.link and self.link.deadline is not None)
        return frame

    def linger(self, status: Status, seconds: float) -> None:
        """A key cuts the wait short, and then does its own work."""
        self._hurried |= self.display.linger(self._live_frame(status), seconds) is not None

    def ask(
        self,
        status: Status,
        controls: Sequence[Key] = (),
        move: MoveOffer | None = None,
        timeout: float | None = None,
        until: Callable[[], bool] = bool,
        is_choice: bool = False,
    ) -> str | None:
        """Handle keys until a move is made, or one of `controls` is pressed.

        A control gives its action, or else its own name. None if `timeout` passes first, or
        `until` comes true. Keys typed ahead do not answer if it `is_choice`, as most turns are.
        """
        self._controls = controls
        self._offer(move)
        screen, keyboard = self.feed.screen, self.display.keyboard
        if move and (move.forms or len(screen.legal) > 1):
            is_choice = not (screen.is_same_turn and self.attended)
        if is_choice := is_choice and not self.display.is_scripted:
            keyboard.mark_early()
        is_over = partial(self._is_over, until)
        try:
            while key := self.display.ask(self._live_frame(status, controls), timeout, is_over):
                self._is_early = is_choice and keyboard.was_early
                if answer := self._handle(key):
                    self.feed.fresh = self.feed.read
                    return answer
                timeout = timeout if not (move or self._line.is_open) else None
            return None
        finally:
            self._offer(None)

    def _is_over(self, until: Callable[[], bool]) -> bool:
        """It is asked whenever the screen is woken."""
        return until()

    def mark(self, move: str) -> None:
        """Show a move of the turn that the feed was last offered, as chosen on the table."""
        feed = self.feed
        if move not in feed.screen.legal:
            return
        if feed.info.game.api_version >= 2:  # an older screen may mean something else by the name
            feed.ask(lambda screen: screen.point_at(move))
        self._input.point(feed, move)

    def marked_move(self) -> str | None:
        """The move that is marked or under the cursor: the one that Enter would play."""
        enter = find_key(self._game_keys(), "enter")
        return str(enter.action) if enter and enter.action in self.feed.screen.legal else None

    def ring(self) -> None:
        if self._settings.now.sound:
            self.display.bell()

    def complain(self, text: str, ring: bool = True) -> None:
        self.message = Text(printable(text, keep="\n"), TROUBLE)
        if ring:
            self.ring()

    def _offer(self, move: MoveOffer | None) -> None:
        if self._hint_keys:  # the turn has ended without a key, as on a clock
            self.message = Text()
        self._move, self._hint_keys = move, []
        legal, forms = (self.feed.screen.legal, move.forms) if move else ((), ())
        self._input.offer(self.feed, legal, forms)

    def _handle(self, key: str) -> str | None:
        hurried, self._hurried = self._hurried, False
        feed, screen = self.feed, self.feed.screen
        if self._is_early and self._would_answer(key):
            if key not in ("enter", "space"):  # those only hurried the table along
                self.message = self.message or Text(TOO_EARLY, FAINT)
            return None
        hint_key = find_key(self._hint_keys, as_latin(key.removeprefix(BUTTON)).lower())
        if hint_key and isinstance(hint_key.action, Page):
            read_page(self.display, hint_key.action)
            return None
        self.message, self._hint_keys = Text(), []
        is_behind = self._board.shown < len(feed.log)
        if self.attended:
            feed.read = self._board.shown
        try:
            if hint_key:
                return self._play(str(hint_key.action))
            if key.startswith((TAP, BUTTON, LINE)):
                return self._touch(key, hurried)
            if not self._line.is_open and (key.startswith(PASTE) or self._begins_a_move(key)):
                self._input.open(by_typing=True)
            if self._line.is_open:
                return self._type(key)
            if not (is_behind and key == "enter"):
                return self._press(key, hurried)
        except (IllegalMove, NoHint) as refusal:
            self.complain(str(refusal))
        finally:
            if feed.screen is not screen and self._move:  # it failed, and took its keys along
                self._offer(self._move)
        return None

    def _would_answer(self, key: str) -> bool:
        """Pages and the host's keys answer nothing, and the typed line is refused when entered."""
        if key in (":", '"') or key.startswith(LINE):
            return False
        if key.startswith((TAP, BUTTON)) or find_key(self._hint_keys, key):
            return True
        keys = [*self._controls, *self._game_keys()]
        own = find_key(keys, as_latin(key).lower()) or find_key(keys, key.lower())
        is_harmless = isinstance(own.action, Page) if own else find_key(self._common_keys(()), key)
        return not self._line.is_open and (self._picker is not None or not is_harmless)

    def _touch(self, key: str, hurried: bool) -> str | None:
        self._line.is_open, text = False, key.partition(":")[2]
        if key.startswith(BUTTON):
            return self._press(text, hurried)
        if key.startswith(TAP):
            tap = Key("", "", self._on_tap)
            return self._follow(self.feed.act(partial(result_of, tap, text)))
        try:
            return self._enter(text)
        finally:
            self._line.is_open = False

    def _on_tap(self, name: str) -> str | Page | None:
        screen = self.feed.screen
        if self._picker and keeps_default(screen, "draw"):
            return self._picker.on_tap(name)
        return screen.on_tap(name)

    def _press(self, typed: str, hurried: bool) -> str | None:
        keys = self._game_keys()
        pressed = (typed if find_key(keys, typed.lower()) else as_latin(typed)).lower()
        if control := find_key(self._controls, pressed):
            return str(control.action) or pressed
        if pressed != ":" and (key := find_key(keys, pressed)):
            result = self.feed.act(partial(result_of, key, pressed))
        elif key := find_key(self._common_keys(keys), pressed):
            result = result_of(key, pressed)
        elif hurried and pressed in ("enter", "space"):
            return None
        elif not pressed.isascii():
            raise IllegalMove(f"{quoted(typed)} is no key here. Switch to a Latin keyboard layout.")
        else:
            raise IllegalMove("That key does nothing now. H is help.")
        return self._follow(result)

    def _follow(self, result: str | Page | None) -> str | None:
        if isinstance(result, Page):
            self.feed.act(partial(read_page, self.display, result))
            return None
        return None if result is None else self._play(result)

    def _begins_a_move(self, key: str) -> bool:
        """At a list of moves, a letter of the host's own is a key only if it comes alone."""
        if self._picker is None or len(key) > 1 or key == ":":
            return False
        letter = as_latin(key).lower()
        if self._picker.initials & {letter, key.lower()}:
            return True
        if not find_key(self._common_keys(()), letter):
            return key.isprintable()
        if not letter.isalpha():
            return False
        following = self.display.linger(self._live_frame(self._status), _TYPING_SECONDS) or ""
        return following in ("enter", "space") or (len(following) == 1 and following != ":")

    def _type(self, key: str) -> str | None:
        return None if (text := self._input.press(key)) is None else self._enter(text)

    def _enter(self, text: str) -> str | None:
        if self.link and self.link.say and (talk := talk_in(text, self.feed.screen.legal)):
            self.link.say(self.feed.seat, talk)
            return None
        word = text.lower() if self._input.may_be_command(text) else ""
        leave_if_asked(word)
        shortcut = _SHORTCUTS.get(word)
        if shortcut and (command := find_key(self._common_keys(()), shortcut)):
            if isinstance(page := result_of(command, shortcut), Page):
                read_page(self.display, page)
            return None
        if self._is_early:
            raise IllegalMove(TOO_EARLY)
        if self._move:  # after a refusal, a correction must not be taken for single keys
            self._line.open()
        return self._play(text)

    def _play(self, move: str) -> str:
        if self._move is None:
            raise IllegalMove("No move is wanted just now.")
        self._move.play(move)
        self._line.is_open = False
        return MOVED

    def _game_keys(self) -> list[Key]:
        if self._picker:
            keys = self._picker.keys()
        else:
            keys = self.feed.screen_keys() if self.has_game_keys or self._move else []
        if self.feed.info.is_practice and not find_key([key for key in keys if key.help], "escape"):
            return [Key("escape", "end practice", lambda _: leave_if_asked("quit")), *keys]
        return keys

    def _common_keys(self, taken: Sequence[Key]) -> list[Key]:
        info = self.feed.info
        initials = self._picker.initials - {":"} if self._picker and taken else set()
        opening = talk_opening(self.feed.screen.legal) if self._can_talk else ""
        keys = [
            Key("h", "help", lambda _: self._help()),
            *[Key('"', "say", lambda _: self._input.open(text=opening))] * self._can_talk,
            Key("?", "help" if "h" in initials else "", lambda _: self._help()),
            Key("r", "rules", lambda _: rules_page(info.game, info.options)),
            Key("i", "hint" if self._move and self._move.has_hints else "", lambda _: self._hint()),
            Key(":", "type", lambda _: self._input.open()),
            Key("q", "", lambda _: self._toggle("sound")),
            Key("l", "log", lambda _: self._show_log()),
            Key("t", "", lambda _: self._toggle("talk")),
            Key("c-c", "leave", lambda _: None),
            Key("f1", "", lambda _: self._help()),
            Key("v", "", lambda _: self._whole_board()),
        ]
        free = [key for key in keys if key.names not in initials]
        return [key for key in free if key.names == ":" or not find_key(taken, key.names)]

    def _help(self) -> Page:
        now = legend([*self._controls, *self._game_keys()])
        keys = [f"  {label:9} {does}\n" for label, does in now]
        own = "".join(["Now\n", *keys, "\n"] if keys else [])
        is_saved = self.attended and self.feed.info.is_saved
        return Page(
            "Help", Prose(own + _HELP + _SAY * self._can_talk + (_SAVED if is_saved else ""))
        )

    def _hint(self) -> None:
        if self._move is None:
            raise NoHint("Hints come when it is your move.")
        self.message = Text("Thinking…")
        self.display.show(self._live_frame(self._status))
        hint, marked = self._move.hint(), self.marked_move()
        spell = partial(with_card_symbols, feed=self.feed)
        self.message = Text(spell(printable(hint_words(hint, marked, with_move=False))), "bold")
        best, table = hint.moves[0][0], spell("\n".join(candidate_lines(hint, marked, plain=False)))
        self._hint_keys = [
            Key("enter", f"take the hint: {spell(spoken(hint, best))}", best),
            Key("i", "candidates", Page("Candidates", Text(table))),
        ]
        self.mark(best)

    def _toggle(self, choice: str) -> None:
        is_on = not getattr(self._settings.now, choice)
        label = "Sound" if choice == "sound" else "Table talk"
        way_out = " Ctrl-C leaves." if choice == "sound" else ""  # Q is often meant as quit
        self.message = Text(f"{label} is {'on' if is_on else 'off'}.{way_out}")
        self._settings.change(**{choice: is_on})
        self.feed.talk = self._settings.now.talk

    def _show_log(self) -> None:
        entries = [chips(entry, bare=True) for entry in self.feed.log[-_LOG_PAGE_ENTRIES:]]
        read_page(self.display, Page("Log", Group(*entries)), from_end=True)
        self.feed.read = len(self.feed.log)

    def _whole_board(self) -> Page | None:
        if not self._board.is_cut:
            return None
        return Page("Board", self.feed.ask(lambda screen: screen.draw(78, 1000)))
