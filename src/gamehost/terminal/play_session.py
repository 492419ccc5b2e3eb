"""The games of one `gamehost play`: each is seated, recorded, played and put away."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from gamehost.core.errors import GamehostError
from gamehost.core.parts import adviser_of
from gamehost.core.seeds import nth_seed
from gamehost.core.setup import Setup
from gamehost.core.table import is_endless
from gamehost.hosting.link import Link, people_in
from gamehost.hosting.resuming import find_unfinished
from gamehost.hosting.series import wins_after
from gamehost.hosting.started_game import GameSupplies, StartedGame
from gamehost.records.record_files import is_home_copy
from gamehost.terminal.frontend import Frontend, live_game
from gamehost.terminal.model.live_game import LiveGame, Review
from gamehost.terminal.model.phrases import result_words, scores_words


class PlaySession:
    """Plays one game after another on a frontend, new or resumed."""

    def __init__(
        self, frontend: Frontend, supplies: GameSupplies, with_guests: Callable[[StartedGame], int]
    ) -> None:
        """`with_guests` takes over a game that has any, and says how many games were played."""
        self._frontend = frontend
        self._supplies = supplies
        self._with_guests = with_guests
        self.played = 0
        self._wins: list[int] = []  # in the games that have led to this rematch

    def begin(self, setup: Setup) -> None:
        """Play this game, and as many more like it as are wanted."""
        seed = setup.seed
        while self._play(StartedGame(setup, self._supplies)):
            setup = replace(setup, seed=nth_seed(seed, self.played), rig=())

    def resume(self, arguments: Sequence[str]) -> None:
        """Go on with a file or a game's latest, and then any players to name again."""
        self.resume_file(*find_unfinished(arguments, self._frontend.warn))

    def resume_file(self, path: Path, players: Sequence[str] = ()) -> None:
        from gamehost.terminal.coach.entries import resume_daily  # a new game does without it

        if resume_daily(self._frontend, path):
            self.played += 1
        elif self._play(recorded := StartedGame(path, self._supplies, players)):
            setup = recorded.loop.setup
            self.begin(replace(setup, seed=nth_seed(setup.seed, self.played), rig=()))

    def _play(self, recorded: StartedGame) -> bool:
        frontend, loop = self._frontend, recorded.loop
        with recorded:
            if any(player.is_guest for player in loop.setup.players):
                self.played += self._with_guests(recorded)
                return False
            link = Link(loop, people_in(loop.setup), wins=self._wins)
            recorded.begin()
            game = live_game(frontend, link)
            self.played, self._wins = self.played + 1, []
            try:
                with recorded.keeping_failures():
                    again = frontend.play(game, review_of(frontend, recorded))
                if again and loop.outcome:
                    self._wins = wins_after(link.wins, loop.outcome, loop.setup.game)
                return again
            finally:
                take_leave(frontend, recorded, game)


def review_of(frontend: Frontend, recorded: StartedGame) -> Review | None:
    """None if the game can have no review."""
    can_review = adviser_of(recorded.loop.setup.game) and recorded.files.paths
    return partial(_review, frontend, recorded) if can_review else None


def _review(frontend: Frontend, recorded: StartedGame, seat: int) -> None:
    from gamehost.terminal.coach.entries import review_record

    if not recorded.files.paths:
        raise GamehostError("This game could not be saved, so there is no record to review.")
    review_record(frontend, recorded.files.paths[0], seat)


def take_leave(frontend: Frontend, recorded: StartedGame, game: LiveGame) -> None:
    """Say how the game ended, or how to go on with it."""
    loop, feed = recorded.loop, game.first_feed()
    if failure := next(filter(None, (f.failure for f in game.feeds.values())), ""):
        frontend.warn(failure)
    if loop.outcome:
        if not frontend.is_plain:
            frontend.say(result_words(feed, loop.outcome))
            if any(map(is_home_copy, recorded.files.paths)):
                review = " [--review]" if adviser_of(loop.setup.game) else ""
                frontend.say(f"To look back at your last game: gamehost replay{review}")
    elif loop.table.turn is not None and is_endless(loop.table):
        frontend.say(f"Scores: {scores_words(feed, loop.table.scores())}.")
    if how := recorded.how_to_go_on():
        if frontend.is_live and game.has_played and game.link.has_hints and not game.link.say:
            frontend.say("To review your moves so far: gamehost review --browse")
        frontend.say(how)
