"""Playing or watching a game on the full screen."""

from collections.abc import Callable
from contextlib import suppress
from math import ceil
from time import monotonic, sleep

from rich.text import Text

from gamehost.core.errors import GamehostError, IllegalMove
from gamehost.core.outcome import Outcome, winners
from gamehost.terminal.model.known_game import KnownGame, OpenReview
from gamehost.terminal.model.phrases import result_words
from gamehost.terminal.model.seat_feed import SeatFeed
from gamehost.terminal.model.settings import Settings
from gamehost.terminal.screen.seat_screen import MoveOffer, SeatScreen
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


class PlayScreen(SeatScreen):
    """Plays a live game on a display. Others add warnings to `notices` while it runs."""

    def __init__(
        self, display: Display, settings: Settings, game: KnownGame, notices: list[str]
    ) -> None:
        super().__init__(display, settings, game.first_feed(), not game.link.is_watching)
        self._game, self.link = game, game.link
        self._notices = notices
        self._is_shared = len(game.feeds) > 1
        self._holder: SeatFeed | None = None  # who is known to be alone at the keyboard
        self._waited_for: dict[tuple[int, str], int] = {}  # by move and event, who saw it first
        self._speed = 1.0
        self._is_paused = self._has_answered = self._has_waited = False

    def run(self, review: OpenReview | None = None, again: bool = True, stay: bool = True) -> bool:
        """Return at the end of the game: True if another is wanted, which `again` offers.

        Unless it is to `stay`, a review is on offer only briefly, and the last frame has no keys.
        """
        game = self._game
        self._introduce()
        while True:
            if person := game.person_to_move():
                self._hand_over(person)
            elif game.outcome and not self._holder:
                self._check_holder()
            self._show_news()
            if game.outcome:
                self.feed.catch_up()
                return self._end(game.outcome, review, again, stay)
            if person:
                self._take_turn(person)
            else:
                self._await_other()
            game.collect_move()

    def _await_other(self) -> None:
        """Keys work meanwhile, but those typed during a bot's short thought keep for one's turn."""
        game = self._game
        if self.attended and (self._holder or not game.has_secrets):
            self.display.show(self._thinking_frame())
        if is_bot := game.info.players[game.position.turn or 0].is_bot:
            game.link.wait(_TYPE_AHEAD_SECONDS)
        self._has_waited |= not (is_bot and game.has_news())
        if not game.has_news():
            self.ask(self._turn_words, until=game.has_news)

    def _is_over(self, until: Callable[[], bool]) -> bool:
        self._game.has_news()  # table talk goes into the log
        if self._game.was_spoken_to() and self._settings.now.talk:
            self.ring()
        return until()

    def _call_back(self) -> None:
        """Someone who has been kept waiting may have turned to another window."""
        if self._has_waited:
            self._has_waited = False
            self.ring()

    def _thinking_frame(self) -> Frame:
        """A program may take any time over its move, and until then other keys must wait."""
        frame, game = self.frame(self._turn_words()), self._game
        if game.info.players[game.position.turn or 0].kind == "command" and not game.link.say:
            frame.keys, frame.common_keys = [], [("^C", "leave")]
            frame.message = frame.message or Text("Waiting for the bot. --move-time sets a limit.")
        return frame

    def _introduce(self) -> None:
        name, intro = self._game.info.name, self.feed.screen.intro
        introduced = self._settings.now.introduced
        if intro and self.attended and name not in introduced:
            read_page(self.display, Page(self._game.info.title, Prose(str(intro))))
            self._settings.change(introduced=[*introduced, name])
            self._has_answered = True

    def _hand_over(self, person: SeatFeed) -> None:
        if person is not self.feed:
            self._show_news()
            self.feed, self._holder = person, None
            if not self._game.has_secrets:  # it was all seen on the other screen
                person.catch_up()
        self._check_holder()

    def _check_holder(self) -> None:
        """Nobody's cards go up until they alone are looking."""
        feed = self.feed
        if self._game.has_secrets and self._holder is not feed:
            name = feed.name(feed.seat)
            words = stack(Text(f"Pass to {name}", ACCENT), "", "The others look away.")

            def blank(width: int, height: int) -> list[Row]:
                return rows_of(words, width, height)

            frame = Frame(self._game.info.title, blank)
            frame.keys = [("Enter", f"I am {name}")]
            keyboard = self.display.keyboard
            if not self.display.is_scripted:
                keyboard.mark_early()
            while next_key(self.display, frame) not in ("enter", "space") or keyboard.was_early:
                self.ring()
        self._holder = feed

    def _show_news(self) -> None:
        game, feed = self._game, self.feed
        while feed.unseen:
            if not self._holder and game.has_secrets and game.person_to_move() is not feed:
                return  # it keeps until their turn
            self._check_holder()
            feed.talk = self._settings.now.talk
            pause = feed.advance()
            if self._notices:
                self.complain("\n".join(self._notices), ring=False)
                self._notices.clear()
            if feed.screen.bell and self.attended:
                self.ring()
            feed.screen.bell = False
            if self.display.is_scripted and default_board(feed.screen).round_scores:
                continue  # a script from before this wait has no key for it
            if pause != WAIT:
                self._await_doubled_key()
            if game.outcome and not feed.unseen:
                break
            if not self.attended:
                self._watch(pause)
            elif pause == WAIT:
                self._wait()
            elif pause and not self._is_shared and (feed.unseen or not game.person_to_move()):
                self.linger(self._turn_words, pause)

    def _await_doubled_key(self) -> None:
        """A key that is pressed twice must come before the next choice is shown."""
        game = self._game
        has_answered, self._has_answered = self._has_answered, False
        is_safe = self.feed.screen.is_same_turn or self.display.is_scripted
        if has_answered and not is_safe:
            if self.feed.unseen or not (game.person_to_move() or game.outcome):
                self.display.show(self.frame(""))
            sleep(_DOUBLED_KEY_SECONDS)

    def _wait(self) -> None:
        """At a shared keyboard, what all were told waits only for the first to see it."""
        feed = self.feed
        if self._is_shared:
            event = feed.last_event_move, repr(feed.last_event)
            if self._waited_for.setdefault(event, feed.seat) != feed.seat:
                return
        self._call_back()
        go_on = str(self.feed.screen.wait_help)
        self.ask("", [Key("enter", go_on, "on"), Key("space", "", "on")])
        self._has_answered = True
        self._holder = None  # all may have gathered round to see it

    def _take_turn(self, person: SeatFeed) -> None:
        game = self._game
        legal, forms = game.position.legal, game.position.forms
        self._check_holder()
        person.offer(legal)
        timeout = None if forms or len(legal) > 1 else _ONLY_MOVE_SECONDS
        move = MoveOffer(game.play, game.hint, forms, game.link.has_hints)
        self._give_tip(person)
        self._call_back()
        self._has_answered = bool(self.ask(self._turn_words, (), move, timeout, game.has_news))
        if not self._has_answered:
            with suppress(IllegalMove):  # the game may have gone on without this seat
                game.play(legal[0])

    def _give_tip(self, person: SeatFeed) -> None:
        tipped = self._settings.now.tipped
        if self.message or self.display.is_scripted:
            return
        for verb, tip in person.ask(lambda screen: dict(screen.first_tips)).items():
            kind = f"{self._game.info.name} {verb}"
            if kind not in tipped and any(move.split()[0] == verb for move in person.screen.legal):
                self.message = Text(str(tip), ACCENT)
                self._settings.change(tipped=[*tipped, kind])
                break

    def _watch(self, pause: float) -> None:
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
            word = self.ask(
                status, controls, timeout=None if self._is_paused else seconds / self._speed
            )
            if word in (None, "next"):
                break
            self._is_paused ^= word == "pause"
            factor = {"faster": 2, "slower": 0.5}.get(word or "", 1)
            self._speed = WAIT if word == "end" else min(max(self._speed * factor, 0.25), 64)
        self.feed.mark_read()

    def _end(self, outcome: Outcome, review: OpenReview | None, again: bool, stay: bool) -> bool:
        game = self._game
        self.standing = Text(result_words(self.feed, outcome), "bold")
        if series := game.series():
            self.standing.append(f" {series}")
        has_rivals = len(outcome.scores) > 1 and not game.info.game.cooperative
        if has_rivals and self.attended and {*winners(outcome)} & {*game.feeds}:
            self.ring()
        leave = "go on" if stay and not again else "leave"
        keys = [Key("enter", leave, "leave"), Key("escape", "", "leave")]
        keys += [Key("n", "new game", "again")] * again
        keys += [Key("v", "review", "review")] * bool(review)
        word, timeout = None, None if stay else _REVIEW_OFFER_SECONDS
        while stay or review:
            word = self.ask("Game over", keys, timeout=timeout, is_choice=True)
            if not (word == "review" and review):
                break
            try:
                review(self.feed.seat)
            except GamehostError as error:
                self.complain(str(error))
        if not stay:
            frame = self.frame("Game over")
            frame.keys = frame.common_keys = ()
            self.display.show(frame)
        return word == "again"

    def _turn_words(self) -> str:
        turn, feed = self._game.position.turn, self.feed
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
