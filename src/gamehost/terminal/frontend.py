"""The two ways to meet a person: on the full screen, or line by line."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from gamehost.hosting.link import Link
from gamehost.hosting.news import Answers
from gamehost.records.playback import Playback
from gamehost.terminal.model.game_form import GameForm
from gamehost.terminal.model.known_game import KnownGame, OpenReview
from gamehost.terminal.model.menu import Menu, MenuEntry
from gamehost.terminal.model.scenes import Scenes
from gamehost.terminal.model.settings import Settings
from gamehost.terminal.plain.dialogue import Dialogue
from gamehost.terminal.plain.menu import choose_plainly, fill_in_plainly
from gamehost.terminal.plain.play import play_plainly
from gamehost.widgets import Page

if TYPE_CHECKING:  # prompt_toolkit is slow to import, and plain mode does without it
    from gamehost.hosting.visit import Visit
    from gamehost.terminal.coach.plain_view import PlainView
    from gamehost.terminal.coach.screen_view import ScreenView
    from gamehost.terminal.model.lobby import Lobby
    from gamehost.terminal.toolkit.display import Display

_OFFER_REVIEW = "Type review to look back at your moves, or press Enter to leave:"


class PlainFrontend:
    """Meets a person line by line."""

    is_plain = True

    def __init__(
        self, dialogue: Dialogue, warn: Callable[[str], None], settings: Settings | None = None
    ) -> None:
        self.warn = warn
        self.say = dialogue.say
        self.dialogue = dialogue
        self.is_live = dialogue.is_live
        self.settings = settings or Settings(warn)

    @cached_property
    def questions(self) -> "PlainView":
        from gamehost.terminal.coach.plain_view import PlainView

        return PlainView(self.dialogue)

    def choose(self, menu: Menu) -> MenuEntry | None:
        return choose_plainly(self.dialogue, menu)

    def fill_in(self, form: GameForm) -> bool:
        fill_in_plainly(self.dialogue, form)
        return True

    def read(self, title: str, text: str) -> None:
        self.say(text)

    def play(self, game: KnownGame, review: OpenReview | None = None, again: bool = True) -> bool:
        play_plainly(self.dialogue, self.settings, game)
        is_offered = self.dialogue.is_live and not game.link.is_watching
        if review and is_offered and self.dialogue.ask(_OFFER_REVIEW).lower() == "review":
            review(game.first_feed().seat)
        return False

    def follow(self, visit: "Visit") -> None:
        """A line is read only when it is asked for, so there is no wait to break."""

    def wait_in(self, lobby: "Lobby") -> None:
        from gamehost.terminal.plain.lobby import wait_plainly

        wait_plainly(self.dialogue, self.settings, lobby)

    def play_at(
        self, lobby: "Lobby", game: KnownGame, review: OpenReview | None, is_last: bool
    ) -> bool:
        from gamehost.terminal.plain.lobby import wants_another

        self.play(game, review if is_last else None)
        return not is_last and wants_another(self.dialogue, lobby, game, review)

    def replay(self, playback: Playback, seat: int, reveal: bool, answers: Answers = ()) -> None:
        scenes = Scenes.of_record(playback, seat, reveal, plain=True, answers=answers)
        setup = scenes.setup
        names = []
        for place, player in enumerate(setup.players):
            name = scenes.feed.name(place)
            names.append(
                f"{name} ({player.name})" if player.is_bot and name != player.name else name
            )
        seen = "with all cards up" if reveal else f"as seen from seat {seat}"
        self.say(f"{setup.title}, {seen}. Players: {', '.join(names)}.")
        while not scenes.is_at_end:
            scenes.step()
        self.say(scenes.feed.retell())
        self.say(scenes.ending())


class ScreenFrontend:
    """What it is told to `say` or `warn` of is printed when the screen has been given back."""

    is_plain = False
    is_live = True

    def __init__(self, display: "Display", settings: Settings | None = None) -> None:
        self.display = display
        self.said: list[str] = []
        self.warnings: list[str] = []
        self._unshown: list[str] = []
        self.settings = settings or Settings(self.warn)

    def say(self, text: str) -> None:
        self.said.append(text)

    def warn(self, text: str) -> None:
        self.warnings.append(text)
        self._unshown.append(text)

    @cached_property
    def questions(self) -> "ScreenView":
        from gamehost.terminal.coach.screen_view import ScreenView

        return ScreenView(self.display, self.settings)

    def choose(self, menu: Menu) -> MenuEntry | None:
        """None if the person goes back."""
        from gamehost.terminal.screen.menu import choose

        return choose(self.display, menu)

    def fill_in(self, form: GameForm) -> bool:
        """False if the person goes back."""
        from gamehost.terminal.screen.menu import fill_in

        return fill_in(self.display, form)

    def read(self, title: str, text: str) -> None:
        from gamehost.terminal.toolkit.pages import Prose, read_page

        read_page(self.display, Page(title, Prose(text)))

    def play(
        self,
        game: KnownGame,
        review: OpenReview | None = None,
        again: bool = True,
        stay: bool = True,
    ) -> bool:
        """True if another game like it is wanted."""
        from gamehost.terminal.screen.play import PlayScreen

        return PlayScreen(self.display, self.settings, game, self._unshown).run(review, again, stay)

    def follow(self, visit: "Visit") -> None:
        """From now on its news, or its end, breaks the wait for a key."""
        keyboard = self.display.keyboard
        visit.watch(lambda: keyboard.close() if visit.is_over else keyboard.wake())

    def wait_in(self, lobby: "Lobby") -> None:
        from gamehost.terminal.screen.lobby import LobbyScreen

        LobbyScreen(self.display, self.settings, lobby).run()

    def play_at(
        self, lobby: "Lobby", game: KnownGame, review: OpenReview | None, is_last: bool
    ) -> bool:
        """A game at a shared table. The last stays in the terminal."""
        again = self.play(game, review, again=not is_last, stay=not is_last)
        if is_last:
            self.display.leave_behind()
        return again

    def replay(self, playback: Playback, seat: int, reveal: bool, answers: Answers = ()) -> None:
        from gamehost.terminal.screen.replay import ReplayScreen

        scenes = Scenes.of_record(playback, seat, reveal, answers=answers)
        ReplayScreen(self.display, self.settings, scenes.feed, attended=False).step_through(scenes)


Frontend = PlainFrontend | ScreenFrontend


def known_game(
    frontend: Frontend, link: Link, label: str = "", is_practice: bool = False
) -> KnownGame:
    talk = frontend.settings.now.talk
    return KnownGame(link, frontend.is_plain, talk, label=label, is_practice=is_practice)
