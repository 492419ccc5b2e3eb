"""A person's games at a table with guests, on the host's own terminal or on a guest's."""

from collections.abc import Callable

from gamehost.ssh.lobby import Lobby
from gamehost.terminal.frontend import Frontend, PlainFrontend, ScreenFrontend
from gamehost.terminal.model.live_game import LiveGame, Review
from gamehost.terminal.model.phrases import result_words


class PersonAtTable:
    """Goes from the lobby to a game and back, until they leave or the last game is over."""

    def __init__(self, frontend: Frontend, lobby: Lobby) -> None:
        self.game: LiveGame | None = None  # the latest
        self._frontend = frontend
        self._lobby = lobby

    def run(self, review: Callable[[], Review | None] = lambda: None) -> None:
        frontend, room, visit = self._frontend, self._lobby.room, self._lobby.visit
        if isinstance(frontend, ScreenFrontend):
            visit.on_wake = frontend.display.keyboard.wake
        while True:
            self._lobby.wait(frontend)
            link = visit.place.link
            assert link
            is_last = link.is_last_game
            self.game = link.live_game(frontend.is_plain, frontend.settings.now.talk)
            if isinstance(frontend, PlainFrontend):
                link.on_message = visit.wake
                frontend.play(self.game)
                again = not is_last and self._wants_another(frontend, self.game)
            else:
                again = frontend.play(self.game, review(), again=not is_last, stay=not is_last)
                if is_last:
                    frontend.display.leave_behind()
            if not again:
                return room.finish_with(visit.place, link)
            room.offer_next_game(visit.place, link)

    def ending(self) -> list[str]:
        """If their latest game is over: what they had yet to be shown, and the result."""
        if (game := self.game) is None:
            return []
        game.collect()
        if game.outcome is None:
            return []
        feed = game.first_feed()
        shown = len(feed.log)
        feed.catch_up()
        return [*(entry.plain for entry in feed.log[shown:]), result_words(feed, game.outcome)]

    def _wants_another(self, frontend: PlainFrontend, game: LiveGame) -> bool:
        """On a clock, the next game may begin without an answer."""
        while self._lobby.visit.place.link is game.link:
            if answer := frontend.dialogue.ask("Another game? Type yes or no:"):
                return answer.lower() in ("y", "yes")
            game.collect()
            frontend.dialogue.tell(game.first_feed())
        return True
