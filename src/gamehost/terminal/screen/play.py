"""Playing or watching a game on the full screen."""

from contextlib import suppress
from math import ceil
from time import monotonic, sleep

from rich.text import Text

from gamehost.core.errors import GamehostError, IllegalMove
from gamehost.core.outcome import Outcome, winners
from gamehost.terminal.model.live_game import LiveGame, Review
from gamehost.terminal.model.phrases import result_words
from gamehost.terminal.model.seat_feed import SeatFeed
from gamehost.terminal.model.settings import Settings
from gamehost.terminal.screen.seat_screen import Move, SeatScreen
from gamehost.terminal.toolkit.canvas import Row, rows_of
from gamehost.terminal.toolkit.display import Display
from gamehost.terminal.toolkit.frame import Frame
from gamehost.terminal.toolkit.pages import Prose, read_page
from gamehost.terminal.toolkit.typed_line import next_key
from gamehost.widgets import WAIT, Key, Page, stack
from gamehost.widgets.layout import ACCENT
from gamehost.widgets.screen import default_board

_ONLY_MOVE_SECONDS = 1.2
_TYPE_AHEAD_SECONDS = 1
_DOUBLED_KEY_SECONDS = 0.15
_REVIEW_OFFER_SECONDS = 8
_WATCH_SECONDS = 0.7
_WATCH_WAIT_SECONDS = 2.5


class PlayScreen:
    """Plays a live game on a display. Others add warnings to `notices` while it runs."""

    def __init__(
        self, display: Display, settings: Settings, game: LiveGame, notices: list[str]
    ) -> None:
        self._game = game
        self._settings = settings
        self._notices = notices
        self._seat_screen = SeatScreen(display, settings, game.first_feed())
        self._seat_screen.attended = not game.link.is_watching
        self._seat_screen.link, self._seat_screen.refresh = game.link, self._listen
        self._is_shared = len(game.feeds) > 1
        self._holder: SeatFeed | None = None  # who is known to be alone at the keyboard
        self._waited_for: dict[tuple[int, str], int] = {}  # by move and event, who saw it first
        self._speed = 1.0
        self._is_paused = self._has_answered = self._has_waited = False

    def run(self, review: Review | None = None, again: bool = True, stay: bool = True) -> bool:
        """Return at the end of the game: True if another is wanted, which `again` offers.

        Unless it is to `stay`, a review is on offer only briefly, and the last frame has no keys.
        """
        game, seat_screen = self._game, self._seat_screen
        self._introduce()
        while True:
            if person := game.person_to_move():
                self._hand_over(person)
            elif game.outcome and not self._holder:
                self._check_holder()
            self._show_news()
            if game.outcome:
                seat_screen.feed.catch_up()
                return self._end(game.outcome, review, again, stay)
            if person:
                self._take_turn(person)
            else:
                self._await_other()
            game.collect_move()

    def _await_other(self) -> None:
        """Keys work meanwhile, but those typed during a bot's short thought keep for one's turn."""
        game, seat_screen = self._game, self._seat_screen
        if seat_screen.attended and (self._holder or not game.has_secrets):
            seat_screen.display.show(self._thinking_frame())
        if is_bot := game.info.players[game.position.turn or 0].is_bot:
            game.link.wait(_TYPE_AHEAD_SECONDS)
        self._has_waited |= not (is_bot and game.has_news())
        if not game.has_news():
            seat_screen.ask(self._status, until=game.has_news)

    def _listen(self) -> None:
        self._game.has_news()
        if self._game.was_spoken_to() and self._settings.now.talk:
            self._seat_screen.ring()

    def _call_back(self) -> None:
        """Someone who has been kept waiting may have turned to another window."""
        if self._has_waited:
            self._has_waited = False
            self._seat_screen.ring()

    def _thinking_frame(self) -> Frame:
        """A program may take any time over its move, and until then other keys must wait."""
        frame = self._seat_screen.frame(self._status())
        game = self._game
        if game.info.players[game.position.turn or 0].kind == "command" and not game.link.say:
            frame.keys, frame.common_keys = [], [("^C", "leave")]
            frame.message = frame.message or Text("Waiting for the bot. --move-time sets a limit.")
        return frame

    def _introduce(self) -> None:
        name, intro = self._game.info.name, self._seat_screen.feed.screen.intro
        introduced = self._settings.now.introduced
        if intro and self._seat_screen.attended and name not in introduced:
            read_page(self._seat_screen.display, Page(self._game.info.title, Prose(str(intro))))
            self._settings.change(introduced=[*introduced, name])
            self._has_answered = True

    def _hand_over(self, person: SeatFeed) -> None:
        seat_screen = self._seat_screen
        if person is not seat_screen.feed:
            self._show_news()
            seat_screen.feed, self._holder = person, None
            if not self._game.has_secrets:  # it was all seen on the other screen
                person.catch_up()
        self._check_holder()

    def _check_holder(self) -> None:
        """Nobody's cards go up until they alone are looking."""
        feed = self._seat_screen.feed
        if self._game.has_secrets and self._holder is not feed:
            name = feed.name(feed.seat)
            words = stack(Text(f"Pass to {name}", ACCENT), "", "The others look away.")

            def blank(width: int, height: int) -> list[Row]:
                return rows_of(words, width, height)

            frame = Frame(self._game.info.title, blank)
            frame.keys = [("Enter", f"I am {name}")]
            display = self._seat_screen.display
            if not display.is_scripted:
                display.keyboard.mark_early()
            while next_key(display, frame) not in ("enter", "space") or display.keyboard.was_early:
                self._seat_screen.ring()
        self._holder = feed

    def _show_news(self) -> None:
        game, seat_screen = self._game, self._seat_screen
        feed = seat_screen.feed
        while feed.unseen:
            if not self._holder and game.has_secrets and game.person_to_move() is not feed:
                return  # it keeps until their turn
            self._check_holder()
            feed.talk = self._settings.now.talk
            pause = feed.advance()
            self._pass_on_notices()
            if feed.screen.bell and seat_screen.attended:
                seat_screen.ring()
            feed.screen.bell = False
            if seat_screen.display.is_scripted and default_board(feed.screen).round_scores:
                continue  # a script from before this wait has no key for it
            if pause != WAIT:
                self._await_doubled_key()
            if game.outcome and not feed.unseen:
                break
            if not seat_screen.attended:
                self._watch(pause)
            elif pause == WAIT:
                self._wait()
            elif pause and not self._is_shared and (feed.unseen or not game.person_to_move()):
                seat_screen.linger(self._status, pause)

    def _await_doubled_key(self) -> None:
        """A key that is pressed twice must come before the next choice is shown."""
        game, seat_screen = self._game, self._seat_screen
        has_answered, self._has_answered = self._has_answered, False
        is_safe = seat_screen.feed.screen.is_same_turn or seat_screen.display.is_scripted
        if has_answered and not is_safe:
            if seat_screen.feed.unseen or not (game.person_to_move() or game.outcome):
                seat_screen.display.show(seat_screen.frame(""))
            sleep(_DOUBLED_KEY_SECONDS)

    def _wait(self) -> None:
        """At a shared keyboard, what all were told waits only for the first to see it."""
        seat_screen, feed = self._seat_screen, self._seat_screen.feed
        if self._is_shared:
            event = feed.last_event_move, repr(feed.last_event)
            if self._waited_for.setdefault(event, feed.seat) != feed.seat:
                return
        self._call_back()
        go_on = str(seat_screen.feed.screen.wait_help)
        seat_screen.ask("", [Key("enter", go_on, "on"), Key("space", "", "on")])
        self._has_answered = True
        self._holder = None  # all may have gathered round to see it

    def _take_turn(self, person: SeatFeed) -> None:
        game, seat_screen = self._game, self._seat_screen
        legal, forms = game.position.legal, game.position.forms
        self._check_holder()
        person.offer(legal)
        timeout = None if forms or len(legal) > 1 else _ONLY_MOVE_SECONDS
        move = Move(game.play, game.hint, forms, game.link.has_hints)
        self._give_tip(person)
        self._call_back()
        self._has_answered = bool(seat_screen.ask(self._status, (), move, timeout, game.has_news))
        if not self._has_answered:
            with suppress(IllegalMove):  # the game may have gone on without this seat
                game.play(legal[0])

    def _give_tip(self, person: SeatFeed) -> None:
        seat_screen, tipped = self._seat_screen, self._settings.now.tipped
        if seat_screen.message or seat_screen.display.is_scripted:
            return
        for verb, tip in person.ask(lambda screen: dict(screen.first_tips)).items():
            kind = f"{self._game.info.name} {verb}"
            if kind not in tipped and any(move.split()[0] == verb for move in person.screen.legal):
                seat_screen.message = Text(str(tip), ACCENT)
                self._settings.change(tipped=[*tipped, kind])
                break

    def _watch(self, pause: float) -> None:
        seat_screen = self._seat_screen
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
            word = seat_screen.ask(
                status, controls, timeout=None if self._is_paused else seconds / self._speed
            )
            if word in (None, "next"):
                break
            self._is_paused ^= word == "pause"
            factor = {"faster": 2, "slower": 0.5}.get(word or "", 1)
            self._speed = WAIT if word == "end" else min(max(self._speed * factor, 0.25), 64)
        seat_screen.feed.mark_read()

    def _end(self, outcome: Outcome, review: Review | None, again: bool, stay: bool) -> bool:
        seat_screen, game = self._seat_screen, self._game
        seat_screen.standing = Text(result_words(seat_screen.feed, outcome), "bold")
        if series := game.series():
            seat_screen.standing.append(f" {series}")
        has_rivals = len(outcome.scores) > 1 and not game.info.game.cooperative
        if has_rivals and seat_screen.attended and {*winners(outcome)} & {*game.feeds}:
            seat_screen.ring()
        leave = "go on" if stay and not again else "leave"
        keys = [Key("enter", leave, "leave"), Key("escape", "", "leave")]
        keys += [Key("n", "new game", "again")] * again
        keys += [Key("v", "review", "review")] * bool(review)
        word, timeout = None, None if stay else _REVIEW_OFFER_SECONDS
        while stay or review:
            word = seat_screen.ask("Game over", keys, timeout=timeout, is_choice=True)
            if not (word == "review" and review):
                break
            try:
                review(seat_screen.feed.seat)
            except GamehostError as error:
                seat_screen.complain(str(error))
        if not stay:
            frame = seat_screen.frame("Game over")
            frame.keys = frame.common_keys = ()
            seat_screen.display.show(frame)
        return word == "again"

    def _pass_on_notices(self) -> None:
        if self._notices:
            self._seat_screen.complain("\n".join(self._notices), ring=False)
            self._notices.clear()

    def _status(self) -> str:
        turn, feed = self._game.position.turn, self._seat_screen.feed
        if turn is None or feed.unseen:
            return ""
        name, link = feed.name(turn), self._game.link
        is_alone = name == "You" or (link.say and not self._is_shared)
        words = "Your move" if is_alone and turn == feed.seat else f"{name} to move"
        if turn in link.away:
            words = f"Waiting for {name} to come back"
        if (deadline := link.deadline) is not None:
            words += f" · {max(ceil(deadline - monotonic()), 0)} s"
        return words
